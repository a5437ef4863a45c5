/** How our hooks get into one agent's config. Each function takes the file's text, or null where there is none. */
export interface Connector {
  path(): string;
  /** These two throw, with a cause that can follow a colon, for a text that they cannot safely change. */
  added(text: string | null): string;
  removed(text: string | null): string | null;
  /** What `added` puts in, in a few words and in full. */
  describe(): { what: string; text: string };
  /** What the user must still do once it is connected. */
  note?(text: string): string | null;
}
