import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const REPLY = 'Half is done.';

const REPLIES = {
  '/messages': [
    {
      type: 'message_start',
      message: {
        id: 'm',
        role: 'assistant',
        model: 'x',
        content: [],
        usage: { input_tokens: 1, output_tokens: 1 },
      },
    },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: REPLY } },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ],
  '/responses': [
    { type: 'response.created', response: { id: 'r' } },
    {
      type: 'response.output_item.done',
      item: { type: 'message', role: 'assistant', id: 'm', content: [{ type: 'output_text', text: REPLY }] },
    },
    { type: 'response.completed', response: { id: 'r' } },
  ],
  ':streamGenerateContent': [
    { candidates: [{ content: { role: 'model', parts: [{ text: REPLY }] }, finishReason: 'STOP' }] },
  ],
};

const CALLS = {
  '/messages': ({ name, input }, id) => [
    { ...REPLIES['/messages'][0], message: { ...REPLIES['/messages'][0].message, id: `m${id}` } },
    {
      type: 'content_block_start',
      index: 0,
      content_block: { type: 'tool_use', id: `t${id}`, name, input: {} },
    },
    {
      type: 'content_block_delta',
      index: 0,
      delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ],
  '/responses': ({ name, input }, id) =>
    REPLIES['/responses'].with(1, {
      type: 'response.output_item.done',
      item: { type: 'function_call', call_id: `c${id}`, name, arguments: JSON.stringify(input) },
    }),
  ':streamGenerateContent': ({ name, input }) => [
    {
      candidates: [
        {
          content: { role: 'model', parts: [{ functionCall: { name, args: input } }] },
          finishReason: 'STOP',
        },
      ],
    },
  ],
};

/** A model on loopback. It is the agents' proxy too, and turns away whatever they ask of other hosts. */
export class Model {
  /** How it answers from now on. */
  state: 'working' | 'silent' | 'usage' | 'context' | 'credit' | 'large' = 'working';
  /** The tools that it calls first, one for each request. */
  calls: { name: string; input: object }[] = [];
  /** How many requests it has left without an answer. */
  unanswered = 0;
  resetsAt = new Date(Math.ceil(Date.now() / 60_000 + 120) * 60_000);
  url = '';
  private requests: { api: string; body: string }[] = [];

  private server = createServer(async (request, response) => {
    const body = await text(request);
    const api = Object.keys(REPLIES).find(
      (name) => request.url.startsWith('/') && request.url.includes(name),
    );
    if (!api) return response.writeHead(404).end();
    this.requests.push({ api, body });
    // An agent asks for titles and the like without tools.
    const isTurn = JSON.parse(body).tools?.length > 0;
    const call = isTurn && this.calls.shift();
    if (isTurn && !call && this.state === 'silent') return void this.unanswered++;
    const answer = call ? { events: CALLS[api](call, this.requests.length) } : this.failure(api);
    const { status = 200, headers = {}, error, events = REPLIES[api] } = answer;
    if (error)
      return response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify({ type: 'error', error }));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(
      events
        .map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
        .join(''),
    );
  }).on('connect', (_, socket) => socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n'));

  private failure(api: string) {
    const reset = this.resetsAt.getTime() / 1000;
    const failures = {
      'usage /messages': {
        status: 429,
        headers: {
          'anthropic-ratelimit-unified-status': 'rejected',
          'anthropic-ratelimit-unified-reset': reset,
          'anthropic-ratelimit-unified-representative-claim': 'five_hour',
        },
        error: { type: 'rate_limit_error', message: 'Limit reached' },
      },
      'context /messages': {
        status: 400,
        error: {
          type: 'invalid_request_error',
          message: 'prompt is too long: 300000 tokens > 200000 maximum',
        },
      },
      'credit /messages': {
        status: 400,
        error: {
          type: 'invalid_request_error',
          message: 'Your credit balance is too low to access the API.',
        },
      },
      'large /messages': { status: 413, error: { type: 'request_too_large', message: 'Too large' } },
      'credit /responses': {
        status: 429,
        error: { type: 'project_spend_limit_exceeded', code: 'project_spend_limit_exceeded' },
      },
      'large /responses': { status: 413, error: { message: 'Too large' } },
      'usage /responses': { status: 429, error: { type: 'usage_limit_reached', resets_at: reset } },
      'context /responses': {
        events: [
          {
            type: 'response.failed',
            response: { id: 'r', error: { code: 'context_length_exceeded', message: 'Too long' } },
          },
        ],
      },
    };
    return failures[`${this.state} ${api}`] ?? {};
  }

  /** All the text in the requests so far, to any API or to one. */
  heard = (api?: keyof typeof REPLIES) => {
    const texts = [];
    for (const request of this.requests.filter((each) => !api || each.api === api))
      JSON.parse(request.body, (_, value) => (typeof value === 'string' && texts.push(value), value));
    return texts.join('\n');
  };

  forget = () => void (this.requests = []);

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.close().closeAllConnections();
  }
}
