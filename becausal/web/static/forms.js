// Sends forms in the background: a refusal loses nothing that was typed, and an upload shows its progress.
import { complain } from "./notices.js";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  if (form.ariaBusy || !(await confirmed(form.dataset.confirm))) return;
  form.querySelector(".problem")?.remove();
  const bar = Object.assign(document.createElement("progress"), { className: "long", ariaLabel: "Working" });
  if (!form.matches(".act")) form.append(bar);
  form.ariaBusy = "true";
  const reply = await send(form, event.submitter, bar);
  if (reply.location) return go(reply.location);
  bar.remove();
  form.ariaBusy = null;
  complain(reply.error, form);
});

function send(form, submitter, bar) {
  const fields = new FormData(form, submitter);
  const hasFiles = form.getAttribute("enctype") === "multipart/form-data";
  const request = new XMLHttpRequest();
  // A field named "action" hides the form's own property.
  request.open("POST", form.getAttribute("action"));
  request.setRequestHeader("Accept", "application/json");
  request.responseType = "json";
  if (hasFiles) request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.upload.onload = () => bar.removeAttribute("value");
  request.send(hasFiles ? fields : new URLSearchParams(fields));
  return new Promise((resolve) => {
    request.onloadend = () => {
      const { location, error, errors } = request.response ?? {};
      const silence = hasFiles ? "The upload was cut off; try again with fewer files." : "The server is not answering; try again.";
      resolve({ location, error: error ?? errors?.[0].message ?? silence });
    };
  });
}

function go(address) {
  const wanted = new URL(address, location.href);
  if (wanted.pathname + wanted.search !== location.pathname + location.search) return location.assign(wanted);
  // Reloading keeps the reader's place on the page.
  location.reload();
}

function confirmed(question) {
  if (!question) return true;
  const dialog = document.getElementById("confirm");
  dialog.querySelector("p").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

document.addEventListener("input", ({ target }) => target.form?.querySelector(".problem")?.remove());

// A page that Back restores from memory would still look busy.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

for (const zone of document.querySelectorAll(".drop")) {
  const input = zone.querySelector("input");
  for (const name of ["dragenter", "dragleave", "drop"]) {
    input.addEventListener(name, () => zone.classList.toggle("over", name === "dragenter"));
  }
  input.addEventListener("change", () => {
    const [first, ...others] = input.files;
    zone.classList.toggle("filled", Boolean(first));
    const more = others.length ? ` and ${others.length} more` : "";
    zone.querySelector(".large").textContent = first ? first.name + more : "Drop files here, or choose them";
  });
}

document.querySelector("form[data-at-once]")?.requestSubmit();
