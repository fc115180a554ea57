// Copying and sharing links, and the dialogs whose contents are fetched when they open.

document.body.classList.toggle("can-share", "share" in navigator);

async function copy(address) {
  getSelection().selectAllChildren(address);
  // The old way comes first: the clipboard API is absent over a home network's plain HTTP, and
  // embedded browsers refuse it permission.
  if (!document.execCommand("copy")) await navigator.clipboard.writeText(address.textContent);
  getSelection().removeAllRanges();
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (!button) return;
  const sharing = button.closest(".sharing");
  const address = sharing.querySelector(".address");
  if (button.matches("[data-share]")) {
    // It rejects when the person closes the share sheet.
    navigator.share({ title: sharing.dataset.shareTitle, url: address.textContent }).catch(() => {});
    return;
  }
  const label = button.querySelector("span");
  label.textContent = await copy(address).then(() => "Copied", () => "Copy it above");
  setTimeout(() => (label.textContent = "Copy link"), 2500);
});

async function fill(holder, method) {
  try {
    const response = await fetch(holder.dataset.fetches, { method });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    holder.replaceChildren(page.querySelector("[data-content], main p") ?? response.statusText);
    holder.dispatchEvent(new Event("fetched", { bubbles: true }));
  } catch {
    holder.textContent = "The server cannot be reached. Close this and try again.";
  }
}

for (const holder of document.querySelectorAll("[data-fetches]")) {
  const dialog = holder.closest("dialog");
  dialog.addEventListener("opened", () => {
    holder.textContent = "Loading…";
    fill(holder, "GET");
  });
  dialog.addEventListener("close", () => dialog.open || holder.replaceChildren());
  holder.addEventListener("submit", async (event) => {
    event.preventDefault();
    await fill(holder, "POST");
    holder.querySelector("[data-copy]")?.focus();
  });
}
