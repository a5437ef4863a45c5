/** A handoff flags an unverified claim with this word. */
export const ASSUMED = /\b(assumed)\b/i;
export const ASSUMED_HINT = 'The previous session did not verify this';
