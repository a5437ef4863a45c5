#!/usr/bin/env node
// Runs the command line from the code that the build has compiled, which saves compiling a megabyte at each start.
// V8 ignores code from another version, and then compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { Module } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'commands.cjs');

export const compiledPath = join(__dirname, 'commands.v8');

export const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), {
  filename,
  cachedData: existsSync(compiledPath) ? readFileSync(compiledPath) : undefined,
});

(script.runInThisContext() as (...commonJs: unknown[]) => void)({}, require, {}, filename, __dirname);
