/** The JSON and YAML parsers recurse, and a full stack can abort the process where no `catch` helps. */
export const MAX_NESTING = 64;

export class TooDeepError extends Error {
  constructor(
    language: 'JSON' | 'YAML',
    readonly line: number,
  ) {
    super(`its ${language} is nested more than ${MAX_NESTING} levels deep`);
  }
}
