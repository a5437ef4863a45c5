// A row for each of the other formats that are read from files.
import { join } from 'node:path';
import { hyperflowFiles, repoKey, writeSubagentRecord } from '../scenario/formats';
import { ClaudeSession } from '../scenario/sessions';
import { hoursAgo, type Stage } from './stage';

function billing(stage: Stage): void {
  const repo = stage.repo('billing', {
    'src/queue.ts': 'export function enqueue(job: Job): void {\n  jobs.push(job);\n}\n',
    'src/invoice.ts': 'export {};\n',
  });
  repo.git('remote', 'add', 'origin', 'git@example.com:acme/billing.git');
  const pinned = repo.head();
  const base = repo.commit(
    'Back off between tries',
    {
      'src/queue.ts':
        'export function enqueue(job: Job, delay = 0): void {\n  jobs.push({ ...job, delay });\n}\n',
    },
    hoursAgo(60),
  );
  const task =
    '# Split invoices by currency\n\n- [x] T1 — group order lines by currency\n- [ ] T2 — number each invoice without gaps\n';
  const updated = hoursAgo(45).toISOString();
  repo.commit(
    'Plan split invoices',
    hyperflowFiles('split-invoices', task, { base_ref: base, created: updated, updated }),
    hoursAgo(45),
  );
  stage.save(
    repo.file('retry.handoff'),
    64,
    `# handoff v2\n---\nmission: Finish the retry queue\ncontinue_from: src/queue.ts\nstop_rule: a job that fails twice is delivered on the third try\nrepo: https://example.com/acme/billing\ncommit: ${pinned.slice(0, 7)}\n---\nFILES\nsrc/queue.ts\nPASTE\nContinue the retry queue. Open the files above first.\nRULES\nbackoff: 1s, 4s, 16s\n`,
  );
  writeSubagentRecord(stage.env.TMPDIR ?? '', repoKey(repo), {
    content:
      'Goal: move sessions to Redis.\nDone when: the session tests pass against a real Redis.\nNext action: port touch() in src/session.ts.',
    created_at: hoursAgo(40).getTime(),
  });
}

function gallery(stage: Stage): void {
  const repo = stage.repo('gallery', { 'upload.go': 'package main\n' });
  const text = `# Resize images on upload\n\n**Branch:** \`main\` · **Last commit:** \`${repo.head().slice(0, 7)}\`\n\n## Open questions\n\n- Do we still need the 4K variant?\n\n## Next steps\n\n1. Move the resize into the worker.\n2. Backfill the old uploads.\n`;
  stage.save(repo.file('HANDOFF.md'), 96, text);
  const gsd = {
    timestamp: hoursAgo(150).toISOString(),
    phase_name: 'Shared albums',
    status: 'paused',
    next_action: 'Write the invite e-mail.',
    blockers: [],
    human_actions_pending: [],
    uncommitted_files: [],
  };
  stage.save(repo.file('.planning/HANDOFF.json'), 150, JSON.stringify(gsd, null, 2));
}

function recipes(stage: Stage): void {
  const repo = stage.repo('recipes', { 'scale.py': 'FACTOR = 1\n' });
  const notes =
    '### Summary\n\nWeights scale, and spoons still round badly.\n\n### Remaining Work\n\n1. Round spoons to the nearest quarter.\n';
  stage.save(
    join(stage.home, '.gstack/projects/recipes/checkpoints/scale-a-recipe.md'),
    170,
    `---\nstatus: in-progress\nbranch: main\ntimestamp: ${hoursAgo(170).toISOString()}\nfiles_modified: []\n---\n\n## Working on: Scale a recipe to any number of guests\n\n${notes}`,
  );
  const note = join(stage.env.TMPDIR ?? '', 'handoff-Xk3p9Q.md');
  stage.save(note, 180, '# Convert cups to grams\n\n## Next steps\n\n- Add the density of flour.\n');
  new ClaudeSession(stage.home, repo.path, { at: hoursAgo(180) }).ask('Write a handoff').edit(note);
  const keys = {
    artifact_contract: 'ce-handoff/v1',
    created_at: hoursAgo(190).toISOString(),
    title: 'Print a shopping list',
    summary: 'Ingredients are merged across recipes, and not yet sorted.',
    cwd: repo.path,
    head: repo.head(),
  };
  const lines = Object.entries(keys).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
  stage.save(
    join(
      stage.env.TMPDIR ?? '',
      `compound-engineering-${process.getuid?.() ?? 0}/ce-handoff/recipes/shopping-list.md`,
    ),
    190,
    `---\n${lines.join('')}---\n\n## Next steps\n\n1. Sort the list by aisle.\n`,
  );
}

function timetable(stage: Stage): void {
  const repo = stage.repo('timetable', { 'src/ical.ts': 'export {};\n' });
  const stoppedAt = hoursAgo(2.5);
  stage.save(
    repo.file('src/ical.ts'),
    2.5,
    'export const toIcal = (lessons: Lesson[]): string => lessons.map(event).join();\n',
  );
  new ClaudeSession(stage.home, repo.path, { at: stoppedAt })
    .ask('Export the timetable as an iCal feed')
    .edit('src/ical.ts')
    .reply('Single lessons export. Lessons that repeat each week are still written out one by one.')
    .ask('Use a recurrence rule for those, and skip the holidays.')
    .hitUsageLimit(hoursAgo(-2.5));
}

export const FORMAT_STORIES = [billing, gallery, recipes, timetable];
