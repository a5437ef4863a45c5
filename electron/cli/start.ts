#!/usr/bin/env node
// Runs the command line from the code that the build has compiled, which saves compiling a megabyte at each start.
// V8 ignores code from another version, and then compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { Module } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { AS_NODE } from '../common/own-command';
import type * as Commands from '.';
import type * as Hook from './hook';

/** By the path of its compiled code, each bundle that was loaded. */
export const scripts = new Map<string, Script>();

function load<Exports>(name: string): Exports {
  const [filename, compiledPath] = [join(__dirname, `${name}.cjs`), join(__dirname, `${name}.v8`)];
  const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), {
    filename,
    cachedData: existsSync(compiledPath) ? readFileSync(compiledPath) : undefined,
  });
  scripts.set(compiledPath, script);
  const loaded = { exports: {} };
  (script.runInThisContext() as (...commonJs: unknown[]) => void)(
    loaded.exports,
    require,
    loaded,
    filename,
    __dirname,
  );
  return loaded.exports as Exports;
}

// It has done its work, and nothing that we start may inherit it. An editor's terminal can set it too.
delete process.env[AS_NODE];

const words = process.argv.slice(2);
const commands = (): typeof Commands => load('commands');
// It runs twice a turn, so it has a small bundle of its own.
if (words[0] === 'hook' && !words.some((word) => word === '--help' || word === '-h'))
  void load<typeof Hook>('hook').hook(words.slice(1), commands);
else void commands().main(words);
