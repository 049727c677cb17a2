/** The parts of the server's replies that the editor shows. `/openapi.json` has them whole. */

export interface Source {
  kind: string;
  ref: string;
  title?: string;
  author?: string;
}

export interface Row {
  row_id: string;
  kind: string;
  content: string;
  status: string;
  occurred_at: string;
  origin: { user: string; agent?: string };
  title?: string;
  why?: string;
  note?: string;
  project?: string;
  /** Unless it is the personal one. */
  vault?: string;
  owner?: string;
  due?: string;
  speaker?: string;
  branch?: string;
  paths?: string[];
  source?: Source;
  inferred?: boolean;
  disputed_by?: string;
  outdated_cites?: string[];
}

export interface Section {
  title: string;
  rows: Row[];
}

export interface Page {
  rows: Row[];
  next_cursor?: string;
}

export interface Answer {
  status: "found" | "unsure" | "nothing";
  results: Row[];
  note?: string;
}

export interface Explanation {
  row: Row;
  evidence: { quote: string; source: Source }[];
  history: Row[];
  related: Row[];
}

export interface Filter {
  project?: string;
  kinds?: string[];
  paths?: string[];
  ledger?: boolean;
}

export interface Entry {
  content: string;
  kind: string;
  why: string;
  paths: string[];
}

export interface Stored {
  status: "stored" | "duplicate" | "ignored";
  row_id?: string;
  project?: string;
  vault?: string;
  note?: string;
}

/** How a project is recognised, whatever its folder is called. */
export interface ProjectIdentity {
  name: string;
  remote?: string | undefined;
  root?: string | undefined;
}

/** Where the user works. The server holds routing rules and seals against it. */
export interface Where {
  project?: ProjectIdentity | undefined;
  folder?: string | undefined;
}

export interface Status {
  cursor: string;
  /** By vault, if there are more than the personal one. */
  cursors?: Record<string, string>;
  memory: { user: string };
}

export interface Changes {
  changes: { action: string }[];
  cursor: string;
  /** The cursor was of another vault, or of this one before it was restored. */
  full_sync?: boolean;
}
