import { describe, expect, test } from 'vitest';
import { parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

const indented = (step: string, by = '   '): string => step.replace(/\n(?=.)/g, `\n${by}`);
const withValues = (file: string, values: object): string =>
  JSON.stringify({ ...JSON.parse(sample(file)), ...values });

/** Each puts the step before another. */
const FORMATS: Record<string, (step: string) => ReturnType<typeof parsed>> = {
  'a plain list': (step) => parsed(`# Tides\n## Next steps\n1. ${indented(step)}\n2. Paint`, 'HANDOFF.md'),
  'a plain list with no indent': (step) =>
    parsed(`# Tides\n## Next steps\n1. ${step}\n2. Paint`, 'HANDOFF.md'),
  'a plain section': (step) => parsed(`# Tides\n## Next step\n${step}\n## Notes\nPaint`, 'HANDOFF.md'),
  'a plain label': (step) => parsed(`# Tides\n**Next step:** ${step}\n\nPaint is wet.`, 'HANDOFF.md'),
  YAML: (step) => parsed(`next_step: |\n   ${indented(step)}\ngoal: Paint`, 'handoff.yaml'),
  mstack: (step) => parsed(sample('mstack.md').replace(/(?<=Resume point: ).*/, step)),
  gstack: (step) =>
    parsed(
      sample('gstack.md').replace(/Apply the second.*/, indented(step)),
      'home/.gstack/projects/shop/checkpoints/x.md',
    ),
  'Compound Engineering': (step) =>
    parsed(sample('compound-engineering.md').replace(/Show the balance.*/, indented(step)), 'x.md'),
  "GSD's notes": (step) =>
    parsed(sample('gsd-notes.md').replace(/Draft the invite.*/, step), '.planning/.continue-here.md'),
  "GSD's record": (step) => parsed(withValues('gsd.json', { next_action: step }), '.planning/HANDOFF.json'),
  'subagent-mcp': (step) =>
    parsed(withValues('subagent-mcp.json', { content: `Next action: ${step}\nGoal: Paint` }), 'x.json'),
  hyperflow(step) {
    world.write(
      '.hyperflow-handoff/split-invoices/task.md',
      `- [x] Saw\n- [ ] ${indented(step)}\n- [ ] Paint`,
    );
    const text = sample('hyperflow/split-invoices/handoff.md').replace(/(?<=\| status +\| )\S+/, 'planned');
    return parsed(text, '.hyperflow-handoff/split-invoices/handoff.md');
  },
};

describe.each(Object.entries(FORMATS))('in %s', (format, read) => {
  test.each([
    'Sand the deck,\nand then the rail.',
    'Sand these:\n- the deck\n  - twice\n- the rail',
    'Sand it with:\n\n```sh\nnpm run sand -- **/deck\n  # twice\n```',
  ])('the step %j is whole', (step) => expect(read(step).nextStep).toBe(step));

  // YAML is parsed from the start of each line alone.
  test.skipIf(format === 'YAML')('a long line is not cut', () => {
    const step = `Sand the deck${', and the rail'.repeat(200)}.`;
    expect(read(step).nextStep).toBe(step);
  });
});

test('bold marks go, also across lines', () =>
  expect(parsed('## Next steps\n- **Sand the\n  deck** now', 'HANDOFF.md').nextStep).toBe(
    'Sand the\ndeck now',
  ));

test.each([
  'docker compose up -d',
  'go test ./...',
  'make -j4 check',
  'python manage.py migrate',
  'tox -e lint',
])('the command %j gains no capital', (step) => expect(FORMATS.mstack(step).nextStep).toBe(step));

test.each(['make the rail smooth', 'go on with src/rail.ts'])('the sentence %j gains one', (step) =>
  expect(FORMATS.mstack(step).nextStep).toBe(step[0].toUpperCase() + step.slice(1)),
);

test('in mstack, a step runs to the next number', () =>
  expect(FORMATS.mstack('Sand it.\n\nUse fine paper.').nextStep).toBe('Sand it.\n\nUse fine paper.'));

test('a numbered list that a step introduces is its own', () =>
  expect(FORMATS.mstack('Sand:\n1. the deck\n2. the rail').nextStep).toBe('Sand:\n1. the deck\n2. the rail'));

test.each([
  ['# Fix `sand()` on the deck\n', 'HANDOFF.md'],
  [sample('mstack.md').replace(/^# .*/, '# Handoff: Fix `sand()` on the deck'), undefined],
  ['{"next_action": "Fix `sand()` on the deck."}', '.planning/HANDOFF.json'],
  [withValues('subagent-mcp.json', { content: 'Goal: fix `sand()` on the deck' }), 'x.json'],
])('a title shows no backticks (%#)', (text, name) =>
  expect(parsed(text, name).title).toBe('Fix sand() on the deck'),
);

test.each([
  ['{"next_action": "Sand these:\\n- the deck"}', '.planning/HANDOFF.json'],
  [withValues('subagent-mcp.json', { content: 'Next: Sand these:\n- the deck' }), 'x.json'],
])('a title is no part of a step (%#)', (text, name) =>
  expect(parsed(text, name).title).not.toContain('Sand'),
);
