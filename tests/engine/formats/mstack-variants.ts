// Ways in which a handoff strays from mstack's template, each with what mstack's own checker says of it.

import { FAKE_TOKEN } from '../../helpers/world';

const swap = (from, to) => (text) => text.replace(from, to);
const identity = (change) => swap(/^Repository:.*/m, change);
const gate = (line) => swap(/^- Green: (`.*?`) at (\w+), result: (`.*`)/m, line);
const gotcha = (text) => swap('## Gotchas\n\n', () => `## Gotchas\n\n${text}\n`);
const BLOCKED = /^- Blocked on the user: (.*?) (Recommended: .*)\n(.*\n)/m;

export const PASSED = {
  'a gate with (at SHA)': gate('- Green: $1 (at $2), result: $3'),
  'a gate with the SHA first': gate('- Green: at $2, $1, result: $3'),
  'a gate with the result before the SHA': gate('- Green: $1, result: $3 at $2'),
  'a gate with a bold label': gate('- **Green:** $1 at $2, result: $3'),
  'a gate with the command in no backticks': gate('- Green: npm test at $2, result: $3'),
  'a date format in angle brackets': gotcha('- The header is `<yyyy-mm-dd>`.'),
  'other text in angle brackets': gotcha('- Use <absolute path> or <last output>, in a <div>.'),
  'a token that is read from a response': gotcha('- Set `csrfToken = response.token` first.'),
  'a page token': gotcha('- It sends nextPageToken: page2cursor.'),
  'the name of an API key': gotcha('- API key: rotated-2026-12'),
  'Resume here:': swap('Resume point:', 'Resume here:'),
  'a next step for a resume point': swap('Resume point:', 'Next step:'),
  'the question under a heading': swap(BLOCKED, '$3\n### Blocked on the user\n\n- $1\n  - $2\n'),
  'the question as a paragraph under a heading': swap(BLOCKED, '$3\n### Blocked on the user\n\n$1\n\n$2\n'),
  'the question in a section of its own': swap(BLOCKED, '$3\n## Blocked on the user\n\n1. $1 $2\n'),
  'a section of its own': swap('## Gotchas', '## Links\n\nNone.\n\n## Gotchas'),
  'a fence that is never closed': swap('## Goal\n\n', '## Goal\n\n```\n'),
  'a fence around the file': (text) => `\`\`\`markdown\n${text}\`\`\`\n`,
  'the identity in a fence': identity('```\n$&\n```'),
  'a line above the title': (text) => `Saved by the agent\n\n${text}`,
  CRLF: swap(/\n/g, '\r\n'),
  'a spelled-out date': swap(/Written: .*/, 'Written: December 20, 2026 at 2:30 PM CET'),
};

/** The checker passes these too, and we have a warning of our own. */
export const PASSED_WITH_DOUBT = {
  'a secret after a bold label': gotcha('- **Token:** letmein2'),
  'a secret in a longer name': gotcha('- accessToken=9f8a7b6c5d4e3f2a1b0c'),
  'a numbered green gate with no result': swap('- Due:', '1. Green: `npm run build`\n- Due:'),
};

/** The checker fails these, and we read them as the original. */
export const FAILED = {
  'a byte order mark': (text) => `\ufeff${text}`,
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'a dash in the title': swap('Handoff: ', 'Handoff — '),
  'a title without its label': swap('Handoff: ', ''),
  'a bold identity label': swap('Repository:', '**Repository:**'),
  'bold identity labels': swap(/\b(Repository|Branch|HEAD|Tree|Written):/g, '**$1**:'),
  'the identity as bullets': identity((line) => `- ${line.replaceAll(' | ', '\n- ')}`),
  'the identity as bullets in another order': identity(
    (line) => `- ${line.split(' | ').reverse().join('\n- ')}`,
  ),
  'the identity as paragraphs': identity((line) => line.replaceAll(' | ', '\n\n')),
  'the identity wrapped': swap(' | HEAD', ' |\nHEAD'),
  'the identity as a table': identity(
    (line) => `| | |\n|---|---|\n| ${line.replaceAll(' | ', ' |\n| ').replaceAll(': ', ' | ')} |`,
  ),
  'the identity divided by dots': identity((line) => line.replaceAll(' | ', ' · ')),
  'the identity in a quote': identity('> $&'),
  'a path in backticks': swap(/Repository: (\S+)/, 'Repository: `$1`'),
  'a remark after the path': swap(' | Branch', ' (the main checkout) | Branch'),
  'a remark after a dash': swap(' | Branch', ' — a worktree | Branch'),
  'a branch in backticks': swap(/Branch: (\S+)/, 'Branch: `$1`'),
  'a remark after the branch': swap(' | HEAD', ' (pushed) | HEAD'),
  'a remark after HEAD': swap(' | Tree:', ' (Quote cells) | Tree:'),
  'HEAD in capitals': swap(/HEAD: \w+/, (field) => field.toUpperCase()),
  'a remark after the fingerprint': swap(' | Written', ' (two files) | Written'),
  '## Start Here': swap('## Start here', '## Start Here'),
  'numbered headings': swap(/^## /gm, '## 1. '),
  'headings one level down': swap(/^## /gm, '### '),
  'a heading with a colon': swap('## Gates', '## Gates:'),
  'a repeated section': (text) => `${text}\n## Gotchas\n\n- One more.\n`,
  'a repeated section in a fence': gotcha('```\n## Goal\n```'),
  "a gate's SHA in backticks": gate('- Green: $1 at `$2`, result: $3'),
  'a gate over two lines': gate('- Green: $1 at $2,\n  result: $3'),
  'a gate without backticks': gate('- Green: npm test at $2, result: 12 passed'),
  'Green: none': swap('- Due:', '- Green: none\n- Due:'),
  'a variable as the password of a URL': gotcha('- It is at postgres://app:$PW@host.'),
  'a branch that looks like a key': gotcha('- See old-sk-rework-the-skeleton-loader.'),
};

/** The checker fails these, and so do we. */
export const BROKEN = {
  'no identity': identity(''),
  'no fingerprint': swap(/ \| Tree: \w+/, ''),
  'a missing section': swap('## Gotchas', 'Gotchas'),
  'sections out of order': swap(/(## Gotchas\n\n.*\n\n)(## Suggested skills\n\n.*\n\n)/, '$2$1'),
  'an empty section': swap(/(## Gotchas\n\n).*/, '$1'),
  'a gate without a result': gate('- Green: $1 at $2'),
  'a slot': gotcha('- Run `<command>`.'),
  'a token': gotcha(`- ${FAKE_TOKEN}`),
  'a password': gotcha('- DB_PASSWORD=letmein'),
};
