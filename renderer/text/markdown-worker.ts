import { parseMarkdown } from './parse-markdown';

addEventListener('message', ({ data }: MessageEvent<string>) => postMessage(parseMarkdown(data)));
