import { Worker, isMainThread, parentPort, workerData } from "worker_threads";

if (isMainThread) {
  const worker = new Worker(__filename, { workerData: prompt(), resourceLimits: { stackSizeMb: 64 } });
  worker.on("message", (sum: number) => {
    console.log(sum);
    process.exit();
  });
} else {
  const [a, b] = workerData.split(" ").map(Number);
  parentPort!.postMessage(a + b);
  setInterval(() => {}, 1);
}
setInterval(() => {}, 1);
