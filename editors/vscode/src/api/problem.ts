/** A failure that the user is meant to read: its cause, then the next step. */
export class Problem extends Error {
  constructor(
    readonly code: string,
    cause: string,
    nextStep: string,
  ) {
    super(`${cause} ${nextStep}`);
  }

  static of(error: unknown): Problem {
    if (error instanceof Problem) return error;
    return new Problem("INTERNAL", `Becki's extension failed: ${error}.`, "Try again.");
  }

  /** The error in a reply of the server or of a command, if there is one. */
  static in(reply: unknown): Problem | undefined {
    const { code, cause, next_step } = Object(Object(reply).error);
    const isWhole = [code, cause, next_step].every((field) => typeof field === "string");
    return isWhole ? new Problem(code, cause, next_step) : undefined;
  }
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Problem && error.code === code;
}
