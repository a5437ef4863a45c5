// The baseline: a stand-in for `check-handoff.mjs FILE --resume`. As mstack's checker does, it starts as a module,
// reads the handoff, and runs four git commands one after another, with a fifth where HEAD has moved.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder, branch, head, tree] = /^Repository: (.+) \| Branch: (\S+) \| HEAD: (\w+) \| Tree: (\w+)/m
  .exec(readFileSync(process.argv[2], 'utf8'))
  .slice(1);
const run = (...args) => spawnSync('git', ['-C', folder, ...args]);
const ask = (...args) => String(run(...args).stdout).trim();

const hash = createHash('sha256').update(run('diff', '--binary', 'HEAD').stdout);
for (const name of ask('ls-files', '-o', '--exclude-standard', '-z').split('\0').filter(Boolean).sort())
  hash.update(`\0${name}\0`).update(readFileSync(join(folder, name)));
const now = { branch: ask('branch', '--show-current'), head: ask('rev-parse', 'HEAD') };

console.log({
  isSameBranch: now.branch === branch,
  isAncestor: now.head === head || run('merge-base', '--is-ancestor', head, now.head).status === 0,
  isSameTree: hash.digest('hex').startsWith(tree),
});
