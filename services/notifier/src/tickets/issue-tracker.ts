/** Text for a tracker. Everything in it is shown as text, whatever it holds. */
export type TicketTextBlock = { heading: string } | { text: string } | { link: string };

export interface NewTrackerIssue {
  team: string | null;
  label: string;
  summary: string;
  body: TicketTextBlock[];
}

export interface TrackerIssue {
  key: string;
  url: string;
}

/** Each call throws an error that says what the tracker answered. */
export interface IssueTracker {
  create(issue: NewTrackerIssue): Promise<TrackerIssue>;
  findByLabel(label: string): Promise<TrackerIssue | undefined>;
  /** An issue that was deleted, or that the account can no longer see, is not closed. */
  isClosed(key: string): Promise<boolean>;
  comment(key: string, body: TicketTextBlock[]): Promise<void>;
  /** Does nothing if the issue is in such a status already, or has been deleted. Returns whether it moved. */
  move(key: string, to: 'open' | 'closed'): Promise<boolean>;
}
