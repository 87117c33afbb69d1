export { maskSecrets } from './mask.ts';
export { isSecretName } from './secret-name.ts';
