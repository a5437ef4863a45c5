// Left alone, V8 lets a scan's garbage pile up to several times what is in use, and hands it back minutes later.

const PROMPT_CLEAN_UP = '--gc-memory-reducer-start-delay-ms=3000 --memory-reducer-delay-ms=2000';

export const PAGE_FLAGS = `--max-semi-space-size=12 ${PROMPT_CLEAN_UP}`;

export const ENGINE_FLAGS = `--optimize-for-size ${PROMPT_CLEAN_UP}`;
