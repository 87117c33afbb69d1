export { installHosts as setup } from '../hosts/install.ts';
