/** Starts boxes for the server, which would stall for as long as forking its own memory takes. */
import { messageOf } from '@/lib/errors';
import { type Launch, launch } from './launch';

process.on('message', (request: Launch) => {
  launch(request).then(
    () => process.send?.({ id: request.id }),
    (error) => process.send?.({ id: request.id, error: messageOf(error) }),
  );
});
process.send?.({ id: 'ready' });
