/** Control characters but tab and newline, and the marks that reorder text. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Spells them out as JSON would, so that a terminal shows them and does not obey them. */
export function escapeControls(text: string): string {
  return text.replace(CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
