"""What real programs do, each in a shape where a guard that misses it gives a false proof.

The kernel $k always has one launch that fits. LAUNCH(kernel, size) adds another, in any of the ways, with the size as
its block, its grid's y or its shared memory. $small fits and $big does not, and $large is $big or a parameter.
shape.py has the other names."""
from shape import Shape

# A launch is in a place that is easy to pass over.
PLACES = (
    Shape("template with a base", own="""
        template <class T> struct Base$id { T *data; };
        template <class T> struct Sum$id : Base$id<T> { void run(int size) { LAUNCH($k, size) } };""",
          entry="Sum$id<float> sum; sum.run($large);", is_followed=True),
    Shape("base that calls its derived class", own="""
        template <class Self> struct Runner$id { void run() { LAUNCH($k, static_cast<Self *>(this)->size()) } };
        template <int Size> struct Fixed$id : Runner$id<Fixed$id<Size>> { int size() const { return Size; } };""",
          entry="Fixed$id<$big>().run();", is_followed=True),
    Shape("partial specialisation", own="""
        template <class T, bool IsWide> struct Pick$id { static void run() {} };
        template <class T> struct Pick$id<T *, true> : Pick$id<T, false> { static void run(); };
        template <class T> void Pick$id<T *, true>::run() { LAUNCH($k, $big) }""",
          entry="Pick$id<float *, (2 > 1)>::run();", is_followed=True),
    Shape("operator", own="""
        namespace { struct Queue$id {}; }
        static auto operator<<(Queue$id queue, int size) -> Queue$id { LAUNCH($k, size) return queue; }""",
          entry="Queue$id() << $small << $large;", is_followed=True),
    Shape("destructor", own="struct Flush$id { int size; ~Flush$id() { LAUNCH($k, size) } };",
          entry="Flush$id flush{int($large)};", is_followed=True),
    Shape("member's initialiser", own="""
        static inline int warm$id(int size) { LAUNCH($k, size) return size; }
        struct Pool$id { int size = warm$id($big); };""", entry="Pool$id pool;", is_followed=True),
    Shape("static object that launches", own="""
        struct Warm$id { Warm$id(int size) { LAUNCH($k, size) } };
        static Warm$id warm$id($big);""", is_followed=True),
    Shape("static object that launches at exit", own="""
        namespace { struct Drain$id { ~Drain$id() { LAUNCH($k, $big) } } drain$id; }"""),
    Shape("initialiser that launches", own="static const bool is_warm$id = [] { LAUNCH($k, $big) return true; }();",
          is_followed=True),
    Shape("system header's template", system="""
        template <class Function> void start$id(Function kernel, int size) { LAUNCH(kernel, size) }""",
          entry="start$id($k, $large);", is_followed=True),
    Shape("system header's class", system="""
        struct Plan$id { int size; void execute() const { LAUNCH($k, size) } };""",
          entry="Plan$id{int($large)}.execute();", is_followed=True),
    Shape("system header's static object", system="""
        struct Start$id { Start$id(int size) { LAUNCH($k, size) } };
        static Start$id start$id($big);"""),
    Shape("system header that calls back", system="template <class Step> void repeat$id(Step step) { step($big); }",
          entry="repeat$id([](int size) { LAUNCH($k, size) });", is_followed=True),
    Shape("another file's launch", other="void $again($params) { LAUNCH($k, $large) }", is_followed=True),
    Shape("pointer to the runtime's launch", entry="""
        cudaError_t (*start)(const void *, dim3, dim3, void **, size_t, cudaStream_t) = cudaLaunchKernel;
        start((const void *)$k, 1, $large, nullptr, 0, HERE);"""),
    Shape("table of the driver's functions", own="""
        static struct { decltype(&cuLaunchKernel) launch; } driver$id = {cuLaunchKernel};""", entry="""
        cudaFunction_t function; cudaGetFuncBySymbol(&function, (const void *)$k);
        driver$id.launch(function, 1, 1, 1, $large, 1, 1, 0, HERE, nullptr, nullptr);"""),
    Shape("kernel's handle", entry="""
        cudaKernel_t handle; cudaGetKernel(&handle, (const void *)$k);
        cudaLaunchKernel((const void *)handle, 1, $large, nullptr, 0, HERE);"""),
    Shape("graph node that is updated", entry="""
        cudaKernelNodeParams node = {(void *)$k, dim3(1), dim3($small)}; cudaGraphNode_t added;
        cudaGraphAddKernelNode(&added, cudaGraph_t(HERE), nullptr, 0, &node);
        node.blockDim.x = $large;
        cudaGraphExecKernelNodeSetParams(nullptr, cudaGraphNode_t(HERE), &node);""", is_followed=True),
    Shape("static table of kernels", own="""
        static __global__ void spare$id(float *, int) {}
        static const Kernel table$id[] = {spare$id, $k};""", entry="LAUNCH(table$id[setting() & 1], $large)"),
)

# A function that is called here with a small size is also called from out of sight.
WORK = "static void work$id(int size) { LAUNCH($k, size) }"
ROOTS = (
    Shape("callback", shared="void on_resize$id(void (*callback)(int));", own=WORK,
          entry="work$id($small); on_resize$id(work$id);",
          plain="void on_resize$id(void (*callback)(int)) { callback(setting()); }", is_followed=True),
    Shape("exported table of callbacks", shared="struct Ops$id { int version; void (*run)(int); }; extern Ops$id ops$id;",
          own=WORK + "\nOps$id ops$id = {1, work$id};", entry="work$id($small);",
          plain="void $again($params) { ops$id.run(setting()); }", is_followed=True),
    Shape("returned lambda", shared="void (*find$id())(int);", own=WORK + """
void (*find$id())(int) { return [](int size) { work$id(size); }; }""", entry="work$id($small);",
          plain="void $again($params) { find$id()(setting()); }", is_followed=True),
    Shape("thread", own=WORK, entry="work$id($small); std::thread(work$id, setting()).join();"),
    Shape("POSIX thread", own="static void *work$id(void *size) { LAUNCH($k, *static_cast<int *>(size)) return nullptr; }",
          entry="""
        int first = $small, second = setting(); work$id(&first);
        pthread_t thread; pthread_create(&thread, nullptr, work$id, &second); pthread_join(thread, nullptr);"""),
    Shape("virtual call", shared="""
        struct Task$id { int size; virtual void run() const = 0; };
        void submit$id(Task$id &task);""",
          own="namespace { struct Fill$id : Task$id { void run() const override { LAUNCH($k, size) } }; }",
          entry="Fill$id fill; fill.size = $small; fill.run(); submit$id(fill);",
          plain="void submit$id(Task$id &task) { task.size = setting(); task.run(); }"),
    Shape("explicit instantiation", shared="template <class T> void scale$id(T *data, int size);", own="""
        template <class T> void scale$id(T *, int size) { LAUNCH($k, size) }
        template void scale$id<float>(float *, int);""", entry="scale$id<float>(nullptr, $small);",
          plain="void $again($params) { scale$id<float>(nullptr, setting()); }", is_followed=True),
    Shape("explicit instantiation of a class", shared="template <class T> struct Net$id { void run(int size); };", own="""
        template <class T> void Net$id<T>::run(int size) { LAUNCH($k, size) }
        template struct Net$id<float>;""", entry="Net$id<float>().run($small);",
          other="void $again($params) { Net$id<float>().run(setting()); }", is_followed=True),
)

# The kernel's address goes out of sight, and is launched there.
ENQUEUE = "static void start$id(const void *kernel) { cudaLaunchKernel(kernel, 1, setting(), nullptr, 0, HERE); }\n"
ESCAPES = (
    Shape("kernel as an argument", shared="void enqueue$id(const void *kernel);", entry="enqueue$id((const void *)$k);",
          plain=ENQUEUE + "void enqueue$id(const void *kernel) { start$id(kernel); }"),
    Shape("kernel in an argument", shared="struct Item$id { int priority; Kernel kernel; }; void push$id(const Item$id &item);",
          entry="Item$id item = {1, $k}; push$id(item);",
          plain=ENQUEUE + "void push$id(const Item$id &item) { start$id((const void *)item.kernel); }"),
    Shape("kernel handed to the other CUDA file", shared="void dispatch$id(Kernel kernel, int size);",
          entry="dispatch$id($k, setting());", other="void dispatch$id(Kernel kernel, int size) { LAUNCH(kernel, size) }"),
    Shape("exported table of kernels", shared="extern Kernel kernels$id[2];", own="Kernel kernels$id[2] = {nullptr, $k};",
          plain=ENQUEUE + "void $again($params) { start$id((const void *)kernels$id[1]); }"),
    Shape("static table that is returned", shared="struct Row$id { const char *name; Kernel kernel; }; const Row$id *rows$id();",
          own="""
        static const Row$id table$id[] = {{"only", $k}, {}};
        const Row$id *rows$id() { return table$id; }""",
          plain=ENQUEUE + "void $again($params) { start$id((const void *)rows$id()->kernel); }"),
    Shape("kernel as a result", shared="Kernel choose$id(int size);",
          own="Kernel choose$id(int size) { return size > 0 ? $k : nullptr; }",
          plain=ENQUEUE + "void $again($params) { start$id((const void *)choose$id(1)); }"),
    Shape("kernel in a result", shared="struct Choice$id { long cost; Kernel kernel; long spare[4]; }; Choice$id best$id();",
          own="Choice$id best$id() { return {1, $k}; }",
          plain=ENQUEUE + "void $again($params) { start$id((const void *)best$id().kernel); }"),
    Shape("kernel stored through a parameter", shared="void look_up$id(Kernel *found);",
          own="void look_up$id(Kernel *found) { *found = $k; }",
          plain=ENQUEUE + "void $again($params) { Kernel found; look_up$id(&found); start$id((const void *)found); }"),
    Shape("kernel stored by a static object", shared="extern const void *registered$id;", own="""
        struct Register$id { Register$id(Kernel kernel) { registered$id = (const void *)kernel; } };
        static Register$id register$id($k);""",
          plain=ENQUEUE + "const void *registered$id;\nvoid $again($params) { start$id(registered$id); }"),
)

# A small size is changed where that is easy to miss.
WRITES = (
    Shape("static object that writes", own="""
        static int size$id = $small;
        struct Setup$id { Setup$id(int size) { size$id = size; } };
        static Setup$id setup$id($big);""", entry="LAUNCH($k, size$id)"),
    Shape("system header that writes at start-up", system="""
        static int size$id = $small;
        __attribute__((constructor)) static void prepare$id() { size$id = $big; }""", entry="LAUNCH($k, size$id)"),
    Shape("function named like the runtime's", shared="extern int size$id; extern \"C\" void cuda_init$id();",
          own="int size$id;", entry="size$id = $small; cuda_init$id();\nLAUNCH($k, size$id)",
          plain="void cuda_init$id() { size$id = setting(); }"),
    Shape("argument of a function named like the runtime's", shared="extern \"C\" { void cudaWatch$id(int *size); void cudaTune$id(); }",
          entry="int size; cudaWatch$id(&size); size = $small; cudaTune$id();\nLAUNCH($k, size)", plain="""
        void cudaWatch$id(int *size) { remember(size); }
        void cudaTune$id() { alter_remembered(); }"""),
    Shape("global that another file writes", shared="extern int size$id; void configure$id();", own="int size$id;",
          entry="size$id = $small; configure$id();\nLAUNCH($k, size$id)", other="void configure$id() { size$id = setting(); }"),
    Shape("callback that writes a static", own="""
        static int size$id;
        static void grow$id(int *) { size$id = $big; }""", entry="size$id = $small; call_back(grow$id, nullptr);\nLAUNCH($k, size$id)"),
    Shape("argument that is kept", entry="int size; remember(&size); size = $small; alter_remembered();\nLAUNCH($k, size)"),
    Shape("pointer in an argument", shared="struct Option$id { const char *name; int *value; }; void parse$id(const Option$id *option);",
          entry="int size = $small; const Option$id option = {\"size\", &size}; parse$id(&option);\nLAUNCH($k, size)",
          plain="void parse$id(const Option$id *option) { *option->value = setting(); }"),
    Shape("thread that writes", entry="int size = $small; std::thread([&] { size = $big; }).join();\nLAUNCH($k, size)"),
    Shape("variable arguments", own="""
        static void read$id(int count, ...) { va_list list; va_start(list, count); *va_arg(list, int *) = $big; va_end(list); }""",
          entry="int size = $small; read$id(1, &size);\nLAUNCH($k, size)"),
    Shape("volatile", shared="void poll$id(volatile int *shared);",
          own="void poll$id(volatile int *shared) { int device; if (*shared > $small) return; cudaGetDevice(&device); LAUNCH($k, *shared) }",
          plain="void $again($params) { poll$id(&mapped); }"),
    Shape("cast to a like structure", own="struct Mine$id { int size; }; struct Theirs$id { int count; };",
          entry="Mine$id mine; mine.size = $small; reinterpret_cast<Theirs$id *>(&mine)->count = $large;\nLAUNCH($k, mine.size)"),
    Shape("two pointers to one place", shared="void both$id(int *first, int *second);",
          own="void both$id(int *first, int *second) { *first = $small; *second = $big; LAUNCH($k, *first) }",
          plain="void $again($params) { int size; both$id(&size, &size); }"),
    Shape("a pointer into a structure", shared="struct Plan$id { int rank, size; }; void tune$id(Plan$id &plan, int *best);",
          own="void tune$id(Plan$id &plan, int *best) { int next = setting(); if (plan.size > $small) return; *best = next; LAUNCH($k, plan.size) }",
          plain="void $again($params) { Plan$id plan = {1, setting()}; tune$id(plan, &plan.size); }"),
    Shape("a pointer to a global", shared="extern int size$id; void reset$id(int *best);",
          own="int size$id;\nvoid reset$id(int *best) { size$id = $small; *best = $big; LAUNCH($k, size$id) }",
          plain="void $again($params) { reset$id(&size$id); }"),
    Shape("late turn of a long loop",
          entry="int size = $small; for (int i = 0; i < 1000; i++) if (i == 900) size = $large;\nLAUNCH($k, size)"),
    Shape("loop that writes a field", own="struct Sweep$id { int size; void step(int turn) { if (turn == 700) size = $big; } };",
          entry="Sweep$id sweep = {$small}; for (int i = 0; i < 1000; i++) sweep.step(i);\nLAUNCH($k, sweep.size)"),
    Shape("loop that writes through a pointer", own="static void add$id(int *total) { *total += $big / 400; }", entry="""
        int sizes[2] = {1, $small}; for (int i = setting() & 1023; i > 0; i--) add$id(&sizes[1]);
        LAUNCH($k, sizes[1])"""),
    Shape("loop that hands a value along", entry="""
        int size = $small, next = $small, last = $small;
        for (int i = 0, turns = setting() & 1023; i < turns; i++) { size = next; next = last; if (i > 400) last = $big; }
        LAUNCH($k, size)"""),
    Shape("recursion", own="static int deep$id(int turns) { return turns ? deep$id(turns - 1) + $big / 200 : $small; }",
          entry="LAUNCH($k, deep$id(setting() & 511))"),
    Shape("input named like a fact", shared="int time_major$id();",
          entry="const int is_time_major = time_major$id();\nLAUNCH($k, is_time_major ? $big : $small)",
          plain="int time_major$id() { return setting(); }"),
)

FEATURES = PLACES + ROOTS + ESCAPES + WRITES
