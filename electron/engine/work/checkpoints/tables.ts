/** The store's upgrades, in order. docs/data.md describes the tables. */
export const UPGRADES = [
  `
  CREATE TABLE contents (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
  CREATE TABLE checkpoints (
    id TEXT PRIMARY KEY,
    place REAL NOT NULL,
    root TEXT NOT NULL,
    repo TEXT NOT NULL,
    isApart INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    day REAL NOT NULL,
    stake INTEGER NOT NULL DEFAULT 0,
    header TEXT NOT NULL,
    pages TEXT NOT NULL,
    sequel TEXT,
    settled TEXT
  );
  CREATE INDEX in_order ON checkpoints (place);
  CREATE INDEX by_root ON checkpoints (root, isApart, place);
  CREATE INDEX by_repo ON checkpoints (repo, place);
  CREATE INDEX unfollowed ON checkpoints (root, place) WHERE sequel IS NULL AND NOT isApart;
  CREATE INDEX at_stake ON checkpoints (root, place) WHERE stake > 0;
  CREATE TABLE pointers (key TEXT PRIMARY KEY, checkpoint TEXT NOT NULL, pointer TEXT NOT NULL, unneededSince TEXT);
  CREATE TABLE copies (key TEXT PRIMARY KEY, copy TEXT NOT NULL);
  CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  `,
];
