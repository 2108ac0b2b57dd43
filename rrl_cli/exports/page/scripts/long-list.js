// A list of any length, of which only the part near the screen is drawn. The rest are empty boxes of a likely height.

const CHUNK = 10; // items
const REACH = 900; // pixels above and below the screen

class LongList {
  constructor(node, items, drawItem, itemHeight) {
    Object.assign(this, { items, drawItem, filled: new Set() });
    this.chunks = Array.from({ length: Math.ceil(items.length / CHUNK) }, (_, n) => {
      const chunk = element("div", { items: items.slice(n * CHUNK, (n + 1) * CHUNK) });
      chunk.style.height = `${chunk.items.length * itemHeight}px`;
      return chunk;
    });
    fill(node, this.chunks);
  }

  fillChunk(chunk) {
    if (this.filled.has(chunk)) return;
    this.filled.add(chunk);
    fill(chunk, chunk.items.map(this.drawItem)).style.height = "";
  }

  /** For printing and copying, which must not stop at what has been drawn. */
  fillWithin(range) {
    this.steadily(() => this.chunks.filter((c) => !range || range.intersectsNode(c)).forEach((c) => this.fillChunk(c)));
  }

  /** Draws again the items that are drawn, when what they show has changed. */
  repaint() {
    this.steadily(() => this.filled.forEach((chunk) => refill(chunk, chunk.items.map(this.drawItem))));
  }

  /** Runs `change` without moving what is on the screen. */
  steadily(change) {
    const fixed = this.chunks.slice(this.chunkBelow(0)).find((chunk) => this.filled.has(chunk));
    const top = fixed?.getBoundingClientRect().top;
    change();
    if (top < innerHeight && fixed.getBoundingClientRect().top !== top)
      scrollBy(0, fixed.getBoundingClientRect().top - top);
  }

  chunkBelow(y) {
    return firstWhere(this.chunks.length, (n) => this.chunks[n].getBoundingClientRect().bottom > y);
  }

  update() {
    if (!this.chunks.length) return;
    const near = () => this.chunks.slice(this.chunkBelow(-REACH), this.chunkBelow(innerHeight + REACH) + 1);
    for (let chunk; (chunk = near().findLast((c) => !this.filled.has(c)));) this.steadily(() => this.fillChunk(chunk));
    if (this.filled.size > 12 && getSelection().isCollapsed) this.emptyAllBut(new Set(near()));
  }

  emptyAllBut(wanted) {
    const far = [...this.filled].filter((chunk) => !wanted.has(chunk) && !chunk.contains(document.activeElement));
    const heights = far.map((chunk) => chunk.getBoundingClientRect().height);
    far.forEach((chunk, n) => {
      fill(chunk).style.height = `${heights[n]}px`;
      this.filled.delete(chunk);
    });
  }

  /** The first item on the screen, and how far below the bar it starts. */
  place() {
    this.update();
    const [edge, n] = [barBottom(), this.chunkBelow(barBottom())];
    const boxes = [...(this.chunks[n]?.children ?? [])].map((node) => node.getBoundingClientRect());
    const k = boxes.findIndex((box) => box.bottom > edge);
    return k < 0 || scrollY === 0 ? null : { item: n * CHUNK + k, y: boxes[k].top - edge };
  }

  goTo(place) {
    const chunk = place && this.chunks[Math.floor(place.item / CHUNK)];
    if (chunk) this.fillChunk(chunk);
    const node = chunk?.children[place.item % CHUNK];
    if (!node) scrollTo(0, 0);
    for (let tries = 2; tries; tries--) {
      // The first try may run into the end of the page, before the items below have their real heights.
      if (node) scrollBy(0, node.getBoundingClientRect().top - barBottom() - place.y);
      this.update();
    }
  }
}

const currentList = () => ({ contents: contents.list, corrections: checks.list })[view.screen];
