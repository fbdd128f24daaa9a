import { afterAll, beforeAll, beforeEach } from 'vitest';
import { startTestServer, type TestPerson, type TestServer } from '../server';
import { type StandIn, startStandIn } from './stand-in';

/** A server with a stand-in model, and for each test a new project with the app `app`. */
export function useModelServer() {
  const scene = {} as {
    model: StandIn;
    server: TestServer;
    owner: TestPerson;
    /** The second account, with this role on the app. */
    join(role: string): Promise<TestPerson>;
  };
  let other: TestPerson;
  beforeAll(async () => {
    scene.model = await startStandIn();
    scene.server = await startTestServer(scene.model.env);
    scene.owner = await scene.server.addPerson('owner', true);
    other = await scene.server.addPerson('other');
  });
  beforeEach(async () => {
    const projectId = await scene.owner.trpc.projects.create.mutate({ name: 'Test' });
    scene.owner = { ...scene.owner, ...scene.owner.in(projectId) };
    await scene.owner.write('app/_app.yaml', 'title: App\n');
    scene.model.says('OK');
  });
  afterAll(async () => {
    await scene.server.close();
    scene.model.close();
  });
  scene.join = async (role) => {
    await scene.owner.share(other.email, role, 'app');
    return { ...other, ...other.in(scene.owner.projectId) };
  };
  return scene;
}
