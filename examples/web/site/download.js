/** Like fetch, but an answer such as 404 is an error too. */
export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  return response;
}

/** `onProgress` gets the number of bytes so far. */
export async function downloadBytes(url, onProgress) {
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      onProgress((received += chunk.length));
      stream.enqueue(chunk);
    },
  });
  return new Response((await download(url)).body.pipeThrough(counter)).arrayBuffer();
}
