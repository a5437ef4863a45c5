// Made-up transcripts, with the fields that Claude Code 2.1 and Codex 0.177 write.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeFile } from './repo';

export interface SessionOptions {
  branch?: string;
  /** Of every record, until it is changed. */
  at?: Date;
}

abstract class Transcript {
  readonly id = randomUUID();
  abstract readonly path: string;
  at: Date | undefined;
  branch: string;

  constructor(
    public folder: string,
    { branch = 'main', at }: SessionOptions,
  ) {
    this.at = at;
    this.branch = branch;
  }

  add(record: object): this {
    appendFileSync(
      this.path,
      `${JSON.stringify({ timestamp: (this.at ?? new Date()).toISOString(), ...record })}\n`,
    );
    return this;
  }
}

export class ClaudeSession extends Transcript {
  readonly path: string;
  /** The parent of the next record. Setting an earlier one rewinds. */
  last: string | null = null;

  constructor(home: string, folder: string, options: SessionOptions = {}) {
    super(folder, options);
    this.path = writeFile(
      join(home, '.claude', 'projects', folder.replace(/\W/g, '-'), `${this.id}.jsonl`),
      '',
    );
  }

  link(record: object): this {
    const place = { sessionId: this.id, cwd: this.folder, gitBranch: this.branch };
    return this.add({
      parentUuid: this.last,
      uuid: (this.last = randomUUID()),
      isSidechain: false,
      ...place,
      ...record,
    });
  }

  message = (type: 'user' | 'assistant', message: object, more: object = {}): this =>
    this.link({ type, message: { role: type, ...message }, ...more });

  /** While it works. */
  interject = (prompt: string): this =>
    this.link({ type: 'attachment', attachment: { type: 'queued_command', commandMode: 'prompt', prompt } });

  private use(name: string, input: object, result: object): this {
    const id = randomUUID();
    return this.message('assistant', { content: [{ type: 'tool_use', id, name, input }] }).message('user', {
      content: [{ type: 'tool_result', tool_use_id: id, ...result }],
    });
  }

  run = (command: string, code = 0, output = ''): this =>
    this.use(
      'Bash',
      { command },
      { content: code ? `Exit code ${code}\n${output}` : output, is_error: code > 0 },
    );

  ask = (text: string): this => this.message('user', { content: text });

  reply = (text: string): this => this.message('assistant', { content: [{ type: 'text', text }] });

  edit = (path: string): this =>
    this.use('Write', { file_path: resolve(this.folder, path) }, { content: 'Written' });

  fail(error: string, text: string, more: object = {}): this {
    const message = { model: '<synthetic>', content: [{ type: 'text', text }] };
    return this.message('assistant', message, { isApiErrorMessage: true, error, ...more }).add({
      type: 'cost-state',
    });
  }

  hitUsageLimit = (resetsAt?: Date): this =>
    this.fail(
      'rate_limit',
      "You've hit your limit",
      resetsAt && { quotaLimits: { resetsAt: resetsAt.getTime() / 1000 } },
    );

  hitContextLimit = (): this => this.fail('invalid_request', 'Prompt is too long');
}

export class CodexSession extends Transcript {
  readonly path: string;

  constructor(
    home: string,
    folder: string,
    options: SessionOptions & { source?: unknown; meta?: object } = {},
  ) {
    super(folder, options);
    const name = `rollout-2026-01-02T03-04-05-${this.id}.jsonl`;
    this.path = writeFile(join(home, '.codex', 'sessions', '2026', '01', '02', name), '');
    const git = { branch: this.branch, commit_hash: '1'.repeat(40) };
    this.add({
      type: 'session_meta',
      payload: { id: this.id, cwd: folder, source: options.source ?? 'cli', git, ...options.meta },
    });
  }

  event = (type: string, fields: object = {}): this =>
    this.add({ type: 'event_msg', payload: { type, ...fields } });

  ask = (text: string): this =>
    this.event('task_started').event('item_completed', {
      item: { type: 'UserMessage', content: [{ type: 'text', text }] },
    });

  reply = (text: string): this =>
    this.event('item_completed', { item: { type: 'AgentMessage', content: [{ type: 'Text', text }] } }).event(
      'task_complete',
      { last_agent_message: text },
    );

  edit = (path: string): this =>
    this.event('item_completed', {
      item: {
        type: 'FileChange',
        status: 'completed',
        changes: { [resolve(this.folder, path)]: { type: 'add' } },
      },
    });

  run = (command: string, code = 0, output = ''): this =>
    this.event('item_completed', {
      item: {
        type: 'CommandExecution',
        id: randomUUID(),
        command: ['/bin/bash', '-lc', command],
        exit_code: code,
        aggregated_output: output,
      },
    });

  interject = (text: string): this => this.event('user_message', { message: text });

  fail = (info: unknown, message: string): this =>
    this.event('task_complete', { last_agent_message: null, error: { message, codex_error_info: info } });

  hitUsageLimit = (): this => this.fail('usage_limit_exceeded', 'You’ve hit your usage limit.');

  hitContextLimit = (): this => this.fail('context_window_exceeded', 'Codex ran out of room.');
}
