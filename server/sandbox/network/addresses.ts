import ipaddr from 'ipaddr.js';

const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** Whether an IP address is on the public internet, and none of `own`, the addresses of this machine. */
export function isPublic(address: string, own: string[] = []): boolean {
  let parsed = ipaddr.process(address);
  if (parsed.kind() === 'ipv6' && parsed.match(NAT64))
    parsed = ipaddr.fromByteArray(parsed.toByteArray().slice(12));
  if (parsed.kind() === 'ipv6' && !parsed.match(GLOBAL_IPV6)) return false;
  return (
    parsed.range() === 'unicast' &&
    !own.some((other) => ipaddr.process(other).toString() === parsed.toString())
  );
}

export interface Target {
  /** Without the brackets of IPv6. */
  host: string;
  port: number;
}

export function targetOf(url: URL): Target {
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port) || (url.protocol === 'https:' ? 443 : 80),
  };
}

export function nameOf({ host, port }: Target): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** Whether a NO_PROXY list exempts the target. */
export function bypasses(list: string, { host, port }: Target): boolean {
  return list
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .some((entry) => {
      if (ipaddr.isValidCIDR(entry) && ipaddr.isValid(host)) {
        const [address, range] = [ipaddr.parse(host), ipaddr.parseCIDR(entry)];
        return address.kind() === range[0].kind() && address.match(range);
      }
      const domain = entry.replace(/^\*?\./, '').replace(`:${port}`, '');
      return entry === '*' || host === domain || host.endsWith(`.${domain}`);
    });
}
