// Where people and agents leave plain handoffs.
import type { Location } from '../common/format';

const ANY_NAME = '*.{md,markdown,yaml,yml}';
const WORD = '*hand{,-,_}{off,over}*';
const NAMES = [
  `${WORD}.{md,markdown}`,
  '*next{-,_}session*.md',
  '{continue,resume}{-,_}{here,prompt}.md',
  'continuation{,{-,_}prompt}.md',
];
const YAML_NAME = `${WORD}.{yaml,yml}`;
/** Many files with these names are something else, which their text has to tell. */
const DOUBTFUL_NAMES = [YAML_NAME, '{continue,resume,progress,whats-next}.md'];
/** In these, subfolders hold handoffs too. */
const FOLDER = '{,.,_,session-,session_}hand{,-,_}{off,over}{,s}';
const TOOL_FOLDER =
  '.{agent,agents,ai,claude,codex,context,cursor,gemini,github,kiro,opencode,planning,windsurf}';
const KEYWORDS = ['hand', 'session', 'continu', 'resume', 'progress', 'next.md'];

/** What a folder of handoffs holds besides. */
const BESIDE_HANDOFFS = [
  '**/{,_}{readme,index,changelog,contributing,license,agents,claude,gemini,skill,memory}{,.*}.{md,markdown}',
  '**/{,_}template{,s}/**',
  '**/.{_,#}*',
];
/** What describes handoffs, makes them or tests them. */
export const NO_HANDOFFS = [
  ...BESIDE_HANDOFFS,
  '**/*.{prompt,instructions,agent,chatmode,schema}.*',
  '**/{command,commands,skills,examples,fixtures,__fixtures__,testdata,locales,i18n,ISSUE_TEMPLATE}/**',
  '**/.*/{agent,agents,prompts,rules,workflows,hooks,plugins,worktrees}/**',
  '**/.{changeset,hyperflow-handoff}/**',
];

const oneOf = (globs: string[]): string => `{${globs.join()}}`;

const at = (globs: string[], more: Partial<Location>): Location[] =>
  globs.map((glob) => ({ anchor: 'repo', glob, isShared: true, keywords: KEYWORDS, ...more }));

/** Those that name their folders are read even where git ignores them, and are watched. */
export const LOCATIONS: Location[] = [
  ...at(['HANDOFF.md', oneOf([...NAMES, YAML_NAME, 'continue.md'])], {
    except: NO_HANDOFFS,
  }),
  ...at([`{docs,doc,${TOOL_FOLDER}}/${oneOf(NAMES)}`], { except: NO_HANDOFFS }),
  ...at(
    [
      `${FOLDER}/**/${ANY_NAME}`,
      `{docs,doc,thoughts,${TOOL_FOLDER}}/${FOLDER}/**/${ANY_NAME}`,
      `thoughts/shared/handoffs/**/${ANY_NAME}`,
    ],
    { except: BESIDE_HANDOFFS },
  ),
  ...at([`**/${oneOf(NAMES)}`], { except: NO_HANDOFFS }),
  ...at([`**/${oneOf(DOUBTFUL_NAMES)}`, `**/${WORD}/${ANY_NAME}`, `**/${FOLDER}/**/${ANY_NAME}`], {
    except: NO_HANDOFFS,
    isDoubtful: true,
  }),
];

/** For a file outside any repo, by its own name and its folder's. */
export const LOOSE_GLOBS = [`**/${oneOf([...NAMES, ...DOUBTFUL_NAMES])}`, `**/${WORD}/${ANY_NAME}`];
