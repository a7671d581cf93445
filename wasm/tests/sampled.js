/** Every case under `make test-long`, and otherwise one in `stride`, from the first. */
export function sampled(stride, cases) {
  return [...cases].filter((_, index) => process.env.ISOSCOPE_EVERY_CASE || index % stride === 0);
}
