// Keeps #live up to date while it has data-live, and loads the page anew once the work has ended.
const LONGEST_PAUSE = 3000;

export async function fetchPart(address, id) {
  const reply = await fetch(address, { headers: { "Becausal-Part": id } });
  if (reply.status >= 500 || reply.status === 429) throw new Error(reply.statusText);
  return new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(id);
}

async function watch(pause) {
  const shown = document.querySelector("#live[data-live]");
  if (!shown) return;
  await new Promise((resolve) => setTimeout(resolve, pause));
  // The work outlives a restart of the server, so the watching does too.
  const fresh = await fetchPart(location.href, "live").catch(() => shown);
  if (!fresh || !("live" in fresh.dataset)) return location.reload();
  if (!fresh.isEqualNode(shown)) shown.replaceWith(fresh);
  watch(Math.min(pause * 1.2, LONGEST_PAUSE));
}

watch(300);
