// Talking to the server. A reply is a stream of JSON lines, each with one key that says what it is.

const UNREACHABLE = "The server does not answer. Start it again with: subgame serve";

const post = (body, signal) =>
  fetch("job", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });

async function* messages(request, signal) {
  try {
    const response = await post(request, signal);
    if (!response.ok) return yield { error: { text: await response.text() } };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const lines = chunk.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop();
      for (const line of lines) yield JSON.parse(line);
    }
  } catch {
    yield { error: { text: UNREACHABLE, unreachable: true } };
  }
}

// Calls `handlers[key](value)` for each message, until the reply ends or the signal aborts it.
export async function stream(request, handlers, signal) {
  for await (const message of messages(request, signal)) {
    if (signal?.aborted) return;
    for (const [key, value] of Object.entries(message)) handlers[key]?.(value);
  }
}

// The whole reply as one object, with `warnings` gathered.
export async function ask(request, signal) {
  const reply = { warnings: [] };
  for await (const message of messages(request, signal)) {
    if (message.warning) reply.warnings.push(message.warning);
    else Object.assign(reply, message);
  }
  return reply;
}

export const stop = (ticket) => post({ job: "stop", ticket }).catch(() => {});
