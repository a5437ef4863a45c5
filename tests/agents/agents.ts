import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, isLinux, test as base } from '../helpers/window';
import type { World } from '../helpers/world';
import { Model } from './model';

const SYSTEM_PATH = '/usr/bin:/bin';

/** The real agents in one world: signed out, with nothing of this machine's environment, and talking to the stand-in. */
export class Agents {
  env: Record<string, string>;

  constructor(
    private world: World,
    public model: Model,
  ) {
    const { url } = model;
    this.env = {
      ...{ HOME: world.home, TMPDIR: world.temp, TZ: 'UTC', GIT_CONFIG_NOSYSTEM: '1' },
      PATH: [process.env.AGENT_PROGRAMS, SYSTEM_PATH].join(':'),
      // No test depends on how fast this machine is.
      HANDOFF_DESK_HOOK_TIMEOUT_MS: '9000',
      ...{ HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: '127.0.0.1', npm_config_registry: url },
      ...{ ANTHROPIC_BASE_URL: url, CLAUDE_CODE_OAUTH_TOKEN: 'none', CLAUDE_CODE_MAX_RETRIES: '0' },
      ...{
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
      },
      ...{ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'none', GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      ...{
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      },
      ...{ COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: url, COPILOT_PROVIDER_TYPE: 'anthropic' },
      ...{ COPILOT_PROVIDER_API_KEY: 'none', COPILOT_MODEL: 'claude-sonnet-4', PI_OFFLINE: '1' },
    };
    const repo = world.path('repos', 'shop');
    const json = (path, value) => world.write(`home/${path}`, JSON.stringify(value, null, 2));
    json('.claude.json', {
      hasCompletedOnboarding: true,
      // It asks about a folder that is added too.
      projects: {
        [repo]: { hasTrustDialogAccepted: true },
        [world.mstack]: { hasTrustDialogAccepted: true },
      },
    });
    json('.gemini/settings.json', {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
      model: { name: 'gemini-2.5-flash' },
    });
    json('.config/opencode/opencode.json', {
      model: 'anthropic/stand-in',
      provider: { anthropic: { options: { baseURL: url, apiKey: 'none' }, models: { 'stand-in': {} } } },
    });
    json('.claude/settings.json', { permissions: { allow: ['Bash', 'Write'], defaultMode: 'default' } });
    json('.copilot/config.json', { trustedFolders: [repo] });
    json('.pi/agent/settings.json', { defaultProvider: 'x', defaultModel: 'stand-in' });
    json('.pi/agent/models.json', {
      providers: {
        x: { baseUrl: url, api: 'anthropic-messages', apiKey: 'none', models: [{ id: 'stand-in' }] },
      },
    });
    world.write(
      'home/.codex/config.toml',
      `model = "stand-in"
model_provider = "x"
check_for_update_on_startup = false
sandbox_mode = "danger-full-access"
analytics = { enabled = false }
features = { plugins = false, apps = false, daemon_auto_start = false }
tui = { show_tooltips = false }
projects = { "${repo}" = { trust_level = "trusted" } }
model_providers.x = { name = "x", base_url = "${url}", wire_api = "responses", request_max_retries = 0, stream_max_retries = 0 }
`,
    );
    // The window has none of these, so an agent that it starts reaches the model only through the login shell.
    const exports = Object.entries(this.env).map(([name, value]) => `export ${name}='${value}'\n`);
    world.write('home/.bash_profile', exports.join(''));
  }

  /** All that the window needs, and none of this machine's own settings for an agent. */
  get desktop() {
    const cleared = Object.keys(this.world.env).filter((name) =>
      /^(ANTHROPIC|CLAUDE|CODEX|OPENAI|GEMINI|GOOGLE|COPILOT|PI_)|_PROXY$/i.test(name),
    );
    return {
      ...Object.fromEntries(cleared.map((name) => [name, undefined])),
      SHELL: '/bin/bash',
      TERMINAL: 'xterm',
      PATH: SYSTEM_PATH,
    };
  }

  start(cwd: string, program: string, ...args: string[]) {
    return spawn(program, args, { cwd, env: this.env, stdio: 'pipe' });
  }

  async run(cwd: string, program: string, ...args: string[]) {
    const child = this.start(cwd, program, ...args);
    let output = '';
    child.stdin.end();
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    await once(child, 'close');
    return output;
  }

  /** Leaves it in a turn that the model does not answer, after these calls of tools. */
  async intoTurn(cwd: string, command: string[], calls = []) {
    const { model } = this;
    const before = model.unanswered;
    Object.assign(model, { state: 'silent', calls: [...calls] });
    const [program, ...args] = command;
    const child = this.start(cwd, program, ...args);
    child.stdin.end();
    for (const stream of [child.stdout, child.stderr]) stream.resume();
    await expect.poll(() => model.unanswered, { timeout: 60_000 }).toBeGreaterThan(before);
    model.state = 'working';
  }

  /** By the agent's own files, which it keeps while a session is open. */
  openSessions(agent: 'claude' | 'codex') {
    const folder = this.world.path(
      'home',
      agent === 'claude' ? '.claude/sessions' : '.codex/thread-writer-locks',
    );
    // A killed one leaves its file behind.
    const isLive = (name) =>
      agent === 'claude'
        ? name.endsWith('.json') && existsSync(`/proc/${parseInt(name)}/cwd`)
        : readFileSync('/proc/locks', 'utf8').includes(`:${statSync(join(folder, name)).ino} `);
    return readdirSync(folder)
      .filter(isLive)
      .map((name) => (name.endsWith('.json') ? readFileSync(join(folder, name), 'utf8') : name))
      .join();
  }

  /** Ends the agents that this test started, and with them their terminals. */
  endAll(signal: NodeJS.Signals = 'SIGKILL') {
    for (const pid of readdirSync('/proc').filter(Number)) {
      try {
        const variables = readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
        if (variables.includes(`ANTHROPIC_BASE_URL=${this.model.url}`)) process.kill(Number(pid), signal);
      } catch {
        // It has ended, or is another user's.
      }
    }
  }
}

export const test = base.extend<{ agents: Agents }>({
  agents: [
    async ({ world }, use) => {
      base.skip(!isLinux, 'These drive xterm.');
      const agents = new Agents(world, await new Model().start());
      await use(agents);
      agents.endAll();
      agents.model.stop();
    },
    // So it ends after the window, which has to close while its terminals are open.
    { auto: true },
  ],
});
