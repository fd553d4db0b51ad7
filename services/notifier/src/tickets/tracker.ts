/** Text for a tracker. Everything in it is shown as text, whatever it holds. */
export type TicketBlock = { heading: string } | { text: string } | { link: string };

export interface NewIssue {
  team: string | null;
  label: string;
  summary: string;
  body: TicketBlock[];
}

export interface Issue {
  key: string;
  url: string;
}

/** Each call throws an error that says what the tracker answered. */
export interface IssueTracker {
  create(issue: NewIssue): Promise<Issue>;
  findByLabel(label: string): Promise<Issue | undefined>;
  /** An issue that was deleted, or that the account can no longer see, is not closed. */
  isClosed(key: string): Promise<boolean>;
  comment(key: string, body: TicketBlock[]): Promise<void>;
  /** Does nothing if the issue is in such a status already, or has been deleted. Returns whether it moved. */
  move(key: string, to: 'open' | 'closed'): Promise<boolean>;
}
