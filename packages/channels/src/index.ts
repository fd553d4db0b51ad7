export { type Button, decodeButton, encodeButton } from './button.ts';
