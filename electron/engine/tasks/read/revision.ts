// A revision is what the user's marks hang on: a digest of a handoff's format and text.
import { hasErrors } from '../../../../shared/handoff';
import { shortDigest } from '../../base/digest';
import type { Handoff, Parsed } from '../../model/handoff';

interface RevisionSource {
  id: string;
  format: string;
  /** Formats that an earlier release may have read the file as. */
  formerFormats?: string[];
  /** The file's own text, which an earlier release may have taken for the whole. */
  text: string;
}

/**
 * A better reader can find another format or other errors in the same file, so it also gives the revisions
 * under which an earlier release may have stored a mark.
 */
export function revisionsOf(
  parsed: Parsed,
  { id, format, formerFormats = [], text }: RevisionSource,
): Pick<Handoff, 'revision' | 'formerRevisions'> {
  const document = parsed.document ?? text;
  // Damaged files are often alike, and must not share a state.
  const isDamaged = !parsed.revision && (document.trim() === '' || hasErrors(parsed.problems));
  const own = [format, parsed.revision ?? document, isDamaged ? id : null];
  const former = [...new Set([format, ...formerFormats])].flatMap((name) =>
    text
      ? [
          [name, text, null],
          [name, text, id],
        ]
      : [],
  );
  if (!parsed.revision && document !== text) former.push([format, document, id]);
  return {
    revision: shortDigest(...own),
    formerRevisions: former
      .filter((parts) => parts.some((part, index) => part !== own[index]))
      .map((parts) => shortDigest(...parts)),
  };
}
