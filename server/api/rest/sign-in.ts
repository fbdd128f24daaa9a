import { Hono } from 'hono';
import { setCookie } from 'hono/cookie';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { z } from 'zod';
import { documentUrl, LINK_OFF } from '@/lib/documents/url';
import { limits } from '@/lib/limits';
import { type RestContext, type RestEnv, smallBody } from './base';

const signInBody = z.object({ email: z.string().trim().toLowerCase().max(320) });

/** The ways in for a browser. Of better-auth's many endpoints, only these three are served. */
export function signInRoutes(): Hono<RestEnv> {
  const attempts = new RateLimiterMemory({ points: limits.signInAttempts, duration: 15 * 60 });

  async function tryPassword(c: RestContext, email: string): Promise<Response> {
    const allowed = await attempts.consume(email).then(
      () => true,
      () => false,
    );
    if (!allowed)
      return c.json({ message: 'Too many wrong passwords. Try again in a quarter of an hour.' }, 429);
    const response = await c.var.services.auth.handler(c.req.raw);
    if (response.ok) await attempts.delete(email);
    return response;
  }

  return new Hono<RestEnv>()
    .post('/api/auth/sign-in/email', smallBody, async (c) => {
      // better-auth also takes forms, and one body can name one account as JSON and another as a form.
      if (!/^application\/json(; ?charset=utf-8)?$/i.test(c.req.header('content-type') ?? ''))
        return c.json({ message: 'Send the address and the password as application/json.' }, 400);
      const body: unknown = await c.req.raw
        .clone()
        .json()
        .catch(() => null);
      return tryPassword(c, signInBody.parse(body).email);
    })
    .post('/api/auth/change-password', smallBody, async (c) => {
      // better-auth goes by the cookie, whoever's API token comes with it.
      const { person } = await c.var.services.identify({ cookie: c.req.header('cookie') });
      const response = await tryPassword(c, person?.email ?? '');
      if (response.ok) c.var.services.events.emit('access');
      return response;
    })
    .post('/api/auth/sign-out', smallBody, async (c) => {
      const response = await c.var.services.auth.handler(c.req.raw);
      if (c.var.actor.person) c.var.services.events.emit('access');
      return response;
    })
    .get('/s/:token', async (c) => {
      const { publicLinks, url } = c.var.services;
      const token = c.req.param('token');
      const link = await publicLinks.follow(token);
      if (!link) {
        const isBrowser = c.req.header('accept')?.includes('text/html');
        return isBrowser ? c.redirect('/link-off') : c.text(LINK_OFF, 404);
      }
      const secure = url.startsWith('https:');
      setCookie(c, link.cookieName, token, {
        httpOnly: true,
        sameSite: 'Lax',
        secure,
        maxAge: 30 * 24 * 3600,
      });
      return c.redirect(documentUrl(link.place.projectId, link.place.path));
    });
}
