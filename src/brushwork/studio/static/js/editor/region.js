/** The connected pixels around a point that share its component and depth: one tree, one mountain. */
export function regionAt(planes, point) {
  const { labels, depth, width, height } = planes;
  const start = planes.indexAt(point);
  const [label, level] = [labels[start], depth[start]];
  const mask = new Uint8Array(width * height);
  const open = (index) => !mask[index] && labels[index] === label && depth[index] === level;
  const box = [width, height, 0, 0];
  const pending = [start];
  while (pending.length) {
    const seed = pending.pop();
    if (!open(seed)) continue;
    const y = Math.floor(seed / width);
    const row = y * width;
    let [left, right] = [seed, seed];
    while (left > row && open(left - 1)) left--;
    while (right < row + width && open(right)) right++;
    mask.fill(1, left, right);
    box[0] = Math.min(box[0], left - row);
    box[1] = Math.min(box[1], y);
    box[2] = Math.max(box[2], right - row);
    box[3] = Math.max(box[3], y + 1);
    for (const step of [-width, width]) {
      if (row + step < 0 || row + step >= mask.length) continue;
      for (let index = left + step; index < right + step; index++) {
        if (open(index) && (index === left + step || !open(index - 1))) pending.push(index);
      }
    }
  }
  return { mask, box, each: (visit) => planes.each(box, (index, x, y) => mask[index] && visit(index, x, y)) };
}

/** A copy of the planes in which a region is gone, covered by whatever lies nearest on each side of it. */
export function without(planes, { mask, box: [left, top, right, bottom] }) {
  const result = planes.clone();
  const { width } = planes;
  for (let y = top; y < bottom; y++) {
    const row = y * width;
    for (let start = left; start < right; start++) {
      if (!mask[row + start]) continue;
      let end = start;
      while (end < width && mask[row + end]) end++;
      for (let x = start; x < end; x++) {
        const fromLeft = start > 0 && (end === width || x - start < end - x);
        if (fromLeft || end < width) result.copyPixel(row + x, planes, row + (fromLeft ? start - 1 : end));
        else if (y > 0) result.copyPixel(row + x, result, row + x - width);
        else result.labels[x] = result.depth[x] = 0;
        result.lines[row + x] = result.shade[row + x] = result.photoMask[row + x] = 0;
      }
      start = end;
    }
  }
  return result;
}
