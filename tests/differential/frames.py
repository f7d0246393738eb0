"""Where a case's random statements go: they replace the line $body. shape.py has the other names."""
from shape import Shape

FUNCTION = Shape("a function", entry="$body")

FRAMES = (
    *[FUNCTION] * 8,
    Shape("a method", own="""
        class Layer$id {
        public:
            void forward($params) const {
                $body
            }
        };""", entry="Layer$id().forward($args);"),
    Shape("a constructor", own="""
        struct Job$id {
            explicit Job$id($params) : started(true) {
                $body
            }
            bool started;
        };""", entry="Job$id job($args);"),
    Shape("a template with a base", own="""
        template <class T> struct Buffer$id { T *data; };
        template <class T, int Rank = 2> struct Op$id final : public Buffer$id<T> {
            void operator()($params) {
                $body
            }
        };""", entry="Op$id<float> op; op($args);"),
    Shape("a virtual method", shared="""
        struct Stage$id { virtual void run($params) = 0; };
        Stage$id *stage$id();""", own="""
        struct Blur$id : Stage$id {
            void run($params) override {
                $body
            }
        };
        Stage$id *stage$id() { static Blur$id only; return &only; }""",
          entry="Blur$id blur; blur.run($fixed);", plain="void $again($params) { stage$id()->run($args); }"),
    Shape("a callback", shared="extern void (*handler$id)($params);", own="""
        static void work$id($params) {
            $body
        }""", entry="handler$id = work$id; work$id($fixed);", plain="""
        void (*handler$id)($params);
        void $again($params) { handler$id($args); }"""),
    Shape("an explicit instantiation", shared="template <class T> void run$id(T *data, $params);", own="""
        template <class T> void run$id(T *data, $params) {
            $body
        }
        template void run$id<float>(float *data, $params);""",
          entry="run$id<float>(nullptr, $fixed);", other="void $again($params) { run$id<float>(nullptr, $args); }"),
    Shape("a lambda in an algorithm", entry="""
        const int once[] = {1};
        std::for_each(once, once + 1, [&](int) {
            $body
        });"""),
    Shape("another file than the kernel's", other="""
        void $again($params) {
            $body
        }"""),
    Shape("a system header", system="""
        inline void library$id($params) {
            $body
        }""", entry="library$id($args);"),
)
