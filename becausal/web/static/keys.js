// A key presses the control that names it in data-key, so a key can do only what a button can.
const OFF = "becausal-keys-off";
const toggle = document.getElementById("keys-on");

if (toggle) {
  toggle.checked = !localStorage.getItem(OFF);
  toggle.onchange = () => (toggle.checked ? localStorage.removeItem(OFF) : localStorage.setItem(OFF, "yes"));
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select") || document.querySelector("dialog[open]");
  if (!toggle?.checked || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key === "=" ? "+" : event.key;
  const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key && !each.closest("dialog"));
  // Holding a key down must not accept one edge after another unread.
  if (event.repeat && control?.form) return;
  if (control?.matches("input, select")) control.focus();
  else if (control) control.click();
  else if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
  else return;
  event.preventDefault();
});

function step(by) {
  const entries = [...document.querySelectorAll("[data-step]")];
  entries[Math.max(entries.indexOf(document.activeElement) + by, 0)]?.focus();
}
