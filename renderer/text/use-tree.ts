// A Markdown parser's time cannot be told from the text's length: 99 KB of "a]" lines take it half a minute.
// So all but short texts are parsed in a worker.
import type { Root } from 'hast';
import { useEffect, useMemo, useState } from 'react';
import { parseMarkdown } from './parse-markdown';

const MAX_CHARS_IN_PAGE = 3000;
/** The source shows after this, but the worker goes on: the machine may merely be busy. */
const PATIENCE_MS = 500;
const LIMIT_MS = 15_000;

/** Null where it is late or too large to draw, and undefined while it is worth waiting for. */
export function useTree(text: string): Root | null | undefined {
  const isShort = text.length <= MAX_CHARS_IN_PAGE;
  const atOnce = useMemo(() => (isShort ? parseMarkdown(text) : undefined), [isShort, text]);
  const [answer, setAnswer] = useState<{ text: string; tree: Root | null }>();

  useEffect(() => {
    if (isShort) return;
    const worker = new Worker(new URL('./markdown-worker.ts', import.meta.url), { type: 'module' });
    const stop = (): void => {
      timers.forEach(clearTimeout);
      worker.terminate();
    };
    const finish = (tree: Root | null): void => {
      stop();
      setAnswer({ text, tree });
    };
    const timers = [
      setTimeout(() => setAnswer({ text, tree: null }), PATIENCE_MS),
      setTimeout(stop, LIMIT_MS),
    ];
    worker.onmessage = ({ data }: MessageEvent<Root | null>) => finish(data);
    worker.onerror = () => finish(null);
    worker.postMessage(text);
    return stop;
  }, [isShort, text]);

  return isShort ? atOnce : answer?.text === text ? answer.tree : undefined;
}
