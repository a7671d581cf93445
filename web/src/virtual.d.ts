declare module "virtual:examples" {
  const examples: Awaited<ReturnType<typeof import("./examples.ts").workExamples>>;
  export default examples;
}
