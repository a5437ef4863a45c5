import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { writeFile, type FileSet, type Repo } from './repo';

export function hyperflowFiles(slug: string, task: string, values: Record<string, string>): FileSet {
  const table = {
    status: 'planned',
    task_pointer: `.hyperflow-handoff/${slug}/task.md`,
    source_branch: 'main',
    build_branch: `feat/${slug}`,
    base_ref: '',
    head_ref: 'pending',
    created: '2026-12-18T09:00:00Z',
    updated: '2026-12-18T09:00:00Z',
    result: 'not built yet',
    checks: '`npm test`; `npm run lint`',
    commits: 'none',
    ...values,
  };
  const rows = Object.entries(table).map(([key, value]) => `| ${key} | ${value} |\n`);
  return {
    [`.hyperflow-handoff/${slug}/task.md`]: task,
    [`.hyperflow-handoff/${slug}/handoff.md`]: `# Handoff: ${slug}\n\n| Field | Value |\n|---|---|\n${rows.join('')}`,
  };
}

export const subagentKey = (text: string): string =>
  createHash('sha256').update(text).digest('hex').slice(0, 16);

export const repoKey = (repo: Repo): string => {
  const gitFolder = repo.git('rev-parse', '--path-format=absolute', '--git-common-dir');
  return subagentKey(`git-common:${process.platform === 'win32' ? gitFolder.toLowerCase() : gitFolder}`);
};

export function writeSubagentRecord(temp: string, key: string, values: Record<string, unknown>): string {
  const record = {
    overflow_path: null,
    created_at: Date.now(),
    created_by_session: 'a1',
    read_by_session: null,
    read_at: null,
    version: 2,
    ...values,
  };
  return writeFile(join(temp, 'subagent-mcp', `handoff-${key}.json`), JSON.stringify(record, null, 2));
}
