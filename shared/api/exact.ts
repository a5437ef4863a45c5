// The engine masks secrets in every string that it gives out, but for the parts that are marked here as exact:
// paths that a program must be able to open, settings that are edited and saved again, and what is to be copied.
import type { Status } from '../status';
import type { Report } from '../reports';
import type { Row } from '../rows';

/** `true` for all of a value, or else for some of its fields. For a list, it holds for each item. */
export type Exact<T> = true | (T extends (infer Item)[] ? Exact<Item> : T extends object ? Fields<T> : never);

type Fields<T> = { [K in keyof T]?: Exact<T[K]> };

export const ROW: Fields<Row> = { repo: true };

export const REPORT: Fields<Report> = { row: ROW, path: true, worktree: true, parked: { path: true } };

export const STATUS: Fields<Status> = { home: true, sources: { options: true } };
