#!/usr/bin/env node
// Runs the command line from the code that the build has compiled, which takes a third off a short command.
// V8 ignores code from another version, and then compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'commands.cjs');

export const compiledPath = join(__dirname, 'commands.v8');

export const script = new Script(`(function (require, __dirname) {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData: existsSync(compiledPath) ? readFileSync(compiledPath) : undefined,
});

(script.runInThisContext() as (load: NodeJS.Require, folder: string) => void)(require, __dirname);
