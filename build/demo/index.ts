import { DRIFT_STORIES } from './drift-stories';
import { FORMAT_STORIES } from './format-stories';
import { Stage } from './stage';

/** Fills the home of `env` with real repos and their handoffs. */
export function stageDemo(env: NodeJS.ProcessEnv): void {
  const stage = new Stage(env);
  for (const story of [...DRIFT_STORIES, ...FORMAT_STORIES]) story(stage);
}
