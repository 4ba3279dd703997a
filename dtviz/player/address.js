// The app's address and history: the address follows the player's frame, and each view is entered once.

/** Browsers refuse more than about ten changes of address a second. */
const ADDRESS_MILLISECONDS = 120;

/** The frame of the player that the address follows. @type {Params | null} */
let linked = null;
let timer = 0;

/**
 * The address follows a moment later, so that changing it never holds up a frame.
 * @param {Params} place
 */
export function showInAddress(place) {
  if (!timer) timer = window.setTimeout(writeAddress, ADDRESS_MILLISECONDS);
  linked = { ...place };
}

/** The address follows no player, until one shows its frame. */
export function releaseAddress() {
  linked = null;
}

function writeAddress() {
  timer = 0;
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(linked ?? {})) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

window.addEventListener("popstate", releaseAddress);

// Python writes the address without the frame, and no event tells of that.
setInterval(() => linked && location.search && writeAddress(), 2 * ADDRESS_MILLISECONDS);

/** The parameters that were entered on this page since the visitor's last press. @type {string | null} */
let entered = null;
for (const type of ["pointerdown", "keydown", "click", "popstate"])
  addEventListener(type, () => (entered = null), true);

// Streamlit enters a new page in the history twice: bare and then with its parameters, or those under the old page's
// path first. Where a button leads there, it enters the old page once more, bare or without the frame. Back would take
// three presses, and lose the frame.
const pushState = history.pushState.bind(history);
history.pushState = (state, unused, address) => {
  const [next, frameless] = [address ?? "", ""].map((one) => new URL(one, location.href));
  for (const name of Object.keys(linked ?? {})) frameless.searchParams.delete(name);
  const stays = next.pathname === location.pathname;
  if (stays && ["", `${frameless.searchParams}`].includes(`${next.searchParams}`) && location.search) return;
  // The player that is about to go would write its table's alpha into the next one's address.
  if (next.searchParams.get("data") !== frameless.searchParams.get("data")) delete linked?.alpha;
  const repeats = stays ? !location.search || next.href === location.href : next.search === entered;
  entered = stays && !repeats ? next.search : null;
  if (repeats) history.replaceState(state, unused, address);
  else pushState(state, unused, address);
};
