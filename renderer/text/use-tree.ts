// A Markdown parser's time cannot be told from the text's length: 99 KB of "a]" lines take it half a minute.
// So all but short texts are parsed in a worker, which is stopped when its time is up.
import type { Root } from 'hast';
import { useEffect, useMemo, useState } from 'react';
import { parseMarkdown } from './parse-markdown';

const MAX_CHARS_IN_PAGE = 3000;
const BUDGET_MS = 500;

/** Null where it took too long or is too large to draw, and undefined until that is known. */
export function useTree(text: string): Root | null | undefined {
  const isShort = text.length <= MAX_CHARS_IN_PAGE;
  const atOnce = useMemo(() => (isShort ? parseMarkdown(text) : undefined), [isShort, text]);
  const [answer, setAnswer] = useState<{ text: string; tree: Root | null }>();

  useEffect(() => {
    if (isShort) return;
    const worker = new Worker(new URL('./markdown-worker.ts', import.meta.url), { type: 'module' });
    const stop = (): void => {
      clearTimeout(timer);
      worker.terminate();
    };
    const finish = (tree: Root | null): void => {
      stop();
      setAnswer({ text, tree });
    };
    const timer = setTimeout(() => finish(null), BUDGET_MS);
    worker.onmessage = ({ data }: MessageEvent<Root | null>) => finish(data);
    worker.onerror = () => finish(null);
    worker.postMessage(text);
    return stop;
  }, [isShort, text]);

  return isShort ? atOnce : answer?.text === text ? answer.tree : undefined;
}
