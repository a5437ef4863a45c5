// What kind of thing a user's message or an agent's command is.

const ASSENT =
  /^(y|yes|yeah|yep|yup|ok|okay|k|sure( thing)?|please|pls|thanks|thank you|now|just|and|so|then|great|good|perfect|fine|alright|all right|right|lgtm|approved|(sounds|looks) (good|great|right)|(that )?(works( for me)?|makes sense)|agreed|let ?s|you (can|may)|go( ahead| on| for it)?|do (it|that|so)|proceed|continue|resume|carry on|keep (on )?(going|working)|with (it|that|this)|(the |my )?(usage )?limits? (has |have |is |was )?(been )?reset|retry|(try )?again|next|(from )?where you (left off|stopped|were)|(with )?(the|your) (work|task|plan)|weiter|continua|continúa|continuar|continuez|sigue|да|продолжай|继续|繼續|好的?|続けて|続き|계속)( |$)/;
const MAX_ASSENT_CHARS = 100;
/** Any other emoji may well mean stop. */
const DOUBT = /[?？]|(?![👍👌✅✔🙏🚀])\p{Extended_Pictographic}/u;

/** Whether it only tells the agent to go on. "No", "stop" and "wait" are no such thing. */
export function isAssent(text: string): boolean {
  if (text.length > MAX_ASSENT_CHARS || DOUBT.test(text)) return false;
  let rest = text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
  while (ASSENT.test(rest)) rest = rest.replace(ASSENT, '');
  return rest === '';
}

const WRAPPERS =
  /^((\w+=\S*|time|timeout \S+|npx( --?\S+)?|bunx|(uv|poetry|pipenv) run|(bundle|pnpm) exec|python3? -m) )*/;
const CHECKERS =
  /^(\S*\/)?(pytest|unittest|tox|nox|mypy|ruff check|jest|vitest|mocha|playwright test|tsc|eslint|rspec|phpunit|ctest|bats|ninja|xcodebuild|msbuild|node --test|cmake --build|make( -j ?\d*)?$)( |$)/;
const TOOLS =
  /^(\S*\/)?(npm|pnpm|yarn|bun|deno|cargo|go|make|just|mvnw?|gradlew?|dotnet|swift|mix|rake|rails|bazel|flutter|dart|zig|composer|turbo|nx) /;
const VERBS =
  /^:?([\w-]+:)?(t|tests?|nextest|build|check|typecheck|lint|clippy|vet|verify|compile|ci:?\w+)([:-][\w:-]*)?$/;
const HARMLESS = /^(cd|tail|head|grep|cat|echo)( |$)/;
const MAX_COMMAND_CHARS = 2000;

const stepsOf = (command: string): string[] =>
  (command.slice(0, MAX_COMMAND_CHARS).split('<<')[0] ?? '')
    .replace(/"[^"]*"|'[^']*'/g, '""')
    .split(/&&|[;|\n]/)
    .map((step) => step.replace(/ *\d?>&\d/g, '').trim())
    .filter(Boolean);

function isCheckingStep(step: string): boolean {
  const command = step.replace(WRAPPERS, '');
  const words = command.split(' ').slice(1, 5);
  if (CHECKERS.test(command)) return true;
  return (
    TOOLS.test(command) &&
    !/^(i|install|add|remove|get)$/.test(words[0] ?? '') &&
    words.some((word) => VERBS.test(word))
  );
}

/** Whether it tests or builds. */
export const isCheck = (command: string): boolean => stepsOf(command).some(isCheckingStep);

/** Whether that is all that it does, so that the next agent can be told to run it. */
export const isOnlyCheck = (command: string): boolean =>
  command.length < MAX_COMMAND_CHARS &&
  !/[\n`<>&]|\$\(/.test(command.replace(/\d?>&\d|&&/g, '')) &&
  stepsOf(command).every((step) => isCheckingStep(step) || HARMLESS.test(step));
