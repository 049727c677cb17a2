import type { Session } from "../connection/session";

const LOCAL_MS = 3_000;
const HOSTED_MS = 10_000;

/** Follows the change feed while anything of Becki's is on the screen. */
export class Watch {
  private timer: NodeJS.Timeout | undefined;
  private wasVisible = false;
  private isDisposed = false;

  constructor(
    private readonly session: Session,
    private readonly isVisible: () => boolean,
  ) {
    this.schedule();
  }

  /** Opening the sidebar asks for memory, and so starts a stopped Becki. */
  noteVisibility(isSidebarVisible: boolean): void {
    if (isSidebarVisible && !this.wasVisible) void this.session.wake();
    this.wasVisible = isSidebarVisible;
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
  }

  private schedule(): void {
    const { state } = this.session;
    const isFar = state.name === "ready" ? state.hosted : state.name === "signedOut";
    this.timer = setTimeout(
      async () => {
        if (this.isVisible()) await this.session.follow();
        if (!this.isDisposed) this.schedule();
      },
      isFar ? HOSTED_MS : LOCAL_MS,
    );
  }
}
