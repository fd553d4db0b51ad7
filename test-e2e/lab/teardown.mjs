export default function teardown() {
  globalThis.stopLab?.();
}
