import { Problem } from "../api/problem";

/** Shows the outcome of the last load that was begun, so that a slow reply covers no newer one. */
export class Latest<T> {
  private turn = 0;

  constructor(private readonly show: (outcome: T | Problem) => void) {}

  async load(read: () => Promise<T> | T): Promise<void> {
    const turn = ++this.turn;
    const outcome = await Promise.resolve().then(read).catch(Problem.of);
    if (turn === this.turn) this.show(outcome);
  }
}
