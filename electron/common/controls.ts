/** They mirror ASCII and show as nothing, so a model reads what a person cannot see. */
export const TAG_CHARACTERS = /[\u{e0000}-\u{e007f}]/gu;
/** Control characters but tab and newline, the marks that reorder text, and those. */
const CONTROLS = new RegExp(
  String.raw`[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]|${TAG_CHARACTERS.source}`,
  'gu',
);

/** Spells out what a global pattern matches, as JSON would. */
export const escapeAll = (text: string, pattern: RegExp): string =>
  text.replace(pattern, (match) =>
    match.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );

/** So that a terminal shows them and does not obey them. */
export const escapeControls = (text: string): string => escapeAll(text, CONTROLS);

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
