/* Draws the list with OpenGL 3.3 instancing. */
#define GL_GLEXT_PROTOTYPES
#include "platform/renderer.h"
#include <SDL_opengl.h>

// clang-format off
#define GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindTexture) X(BindVertexArray) X(BlendFunc) \
    X(BufferData) X(Clear) X(ClearColor) X(CompileShader) X(CreateProgram) X(CreateShader) \
    X(DrawArraysInstanced) X(Enable) X(EnableVertexAttribArray) X(GenBuffers) X(GenTextures) \
    X(GenVertexArrays) X(GetProgramiv) X(GetUniformLocation) X(LinkProgram) X(ReadPixels) \
    X(ShaderSource) X(TexBuffer) X(TexImage2D) X(TexParameteri) X(TexSubImage2D) X(Uniform1i) \
    X(Uniform4f) X(UseProgram) X(VertexAttribDivisor) X(VertexAttribIPointer) \
    X(VertexAttribPointer) X(Viewport)

static struct {
#define X(name) __typeof__(gl##name) *name;
    GL_FUNCTIONS(X)
#undef X
} gl;
// clang-format on

static const char VERTEX_SHADER[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 place;\n"
    "layout(location = 1) in vec2 bend;\n"
    "layout(location = 2) in vec4 color;\n"
    "layout(location = 3) in int region;\n"
    "uniform samplerBuffer regions;\n"
    "uniform vec4 units;\n"
    "noperspective out vec2 uv;\n"
    "flat out vec4 tint;\n"
    "void main() {\n"
    "    vec4 box = texelFetch(regions, 2 * region);\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * box.zw;\n"
    "    vec2 p = corner - texelFetch(regions, 2 * region + 1).xy;\n"
    "    p = vec2(p.x, p.y * (1.0 + bend.y * p.x)) * place.zw;\n"
    "    p = place.xy + p * cos(bend.x) + vec2(-p.y, p.x) * sin(bend.x);\n"
    "    gl_Position = vec4(p * units.xy + vec2(-1.0, 1.0), 0.0, 1.0);\n"
    "    uv = (box.xy + corner) * units.zw;\n"
    "    tint = color;\n"
    "}\n";

static const char FRAGMENT_SHADER[] = "#version 330 core\n"
                                      "uniform sampler2D page;\n"
                                      "noperspective in vec2 uv;\n"
                                      "flat in vec4 tint;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = texture(page, uv) * tint; }\n";

static SDL_Window *window;
static SDL_GLContext context;
static GLuint textures[MAX_PAGES], instance_buffer, region_buffer;
static GLint units;

static void attach(GLuint program, GLenum type, const char *source) {
    GLuint shader = gl.CreateShader(type);
    gl.ShaderSource(shader, 1, &source, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
}

static bool use_program(void) {
    GLuint program = gl.CreateProgram();
    attach(program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach(program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    gl.LinkProgram(program);
    GLint linked;
    gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) return false;
    gl.UseProgram(program);
    gl.Uniform1i(gl.GetUniformLocation(program, "regions"), 1);
    units = gl.GetUniformLocation(program, "units");
    return true;
}

static void make_buffers(void) {
    GLuint vertex_array, region_texture;
    gl.GenVertexArrays(1, &vertex_array);
    gl.BindVertexArray(vertex_array);
    gl.GenBuffers(1, &instance_buffer);
    gl.BindBuffer(GL_ARRAY_BUFFER, instance_buffer);
    for (GLuint attribute = 0; attribute < 4; attribute++) {
        gl.EnableVertexAttribArray(attribute);
        gl.VertexAttribDivisor(attribute, 1);
    }
    gl.GenBuffers(1, &region_buffer);
    gl.BindBuffer(GL_TEXTURE_BUFFER, region_buffer);
    gl.GenTextures(1, &region_texture);
    gl.ActiveTexture(GL_TEXTURE1);
    gl.BindTexture(GL_TEXTURE_BUFFER, region_texture);
    gl.GenTextures(MAX_PAGES, textures);
    gl.ActiveTexture(GL_TEXTURE0);
}

static bool start(SDL_Window *target) {
    window = target;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    context = SDL_GL_CreateContext(window);
    if (!context) return false;
#define X(name) \
    if (!(gl.name = (__typeof__(gl.name))SDL_GL_GetProcAddress("gl" #name))) return false;
    GL_FUNCTIONS(X)
#undef X
    if (!use_program()) return false;
    make_buffers();
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    SDL_GL_SetSwapInterval(1);
    return true;
}

static void stop(void) {
    SDL_GL_DeleteContext(context);
    SDL_GL_ResetAttributes();
    context = NULL;
}

static void measure(int *width, int *height) { SDL_GL_GetDrawableSize(window, width, height); }

static void make_texture(int page, const Pixels *pixels) {
    gl.BindTexture(GL_TEXTURE_2D, textures[page]);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels->width, pixels->height, 0, GL_RGBA,
                  GL_UNSIGNED_BYTE, NULL);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static void fill_texture(int page, const Pixels *rows, int top) {
    gl.BindTexture(GL_TEXTURE_2D, textures[page]);
    gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, top, rows->width, rows->height, GL_RGBA, GL_UNSIGNED_BYTE,
                     rows->first);
}

static void draw_run(const Canvas *canvas, int32_t first, int32_t end) {
    int page = canvas->atlas.regions.items[canvas->list.items[first].region].page;
    const Pixels *pixels = &canvas->atlas.pages[page].pixels;
    gl.BindTexture(GL_TEXTURE_2D, textures[page]);
    gl.Uniform4f(units, 2.0f / canvas->width, -2.0f / canvas->height, 1.0f / pixels->width,
                 1.0f / pixels->height);
#define AT(member) sizeof(Instance), (void *)(first * sizeof(Instance) + offsetof(Instance, member))
    gl.VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, AT(x));
    gl.VertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, AT(angle));
    gl.VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, AT(color));
    gl.VertexAttribIPointer(3, 1, GL_INT, AT(region));
#undef AT
    gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, end - first);
}

static void draw(const Canvas *canvas, uint32_t background) {
    if (canvas->atlas.regions_are_stale) {
        gl.BufferData(GL_TEXTURE_BUFFER, canvas->atlas.regions.count * sizeof(Region),
                      canvas->atlas.regions.items, GL_DYNAMIC_DRAW);
        gl.ActiveTexture(GL_TEXTURE1);
        gl.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, region_buffer);
        gl.ActiveTexture(GL_TEXTURE0);
    }
    gl.Viewport(0, 0, canvas->width, canvas->height);
    gl.ClearColor((background >> 16) / 255.0f, (background >> 8 & 255) / 255.0f,
                  (background & 255) / 255.0f, 1);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    gl.BufferData(GL_ARRAY_BUFFER, canvas->list.count * sizeof(Instance), canvas->list.items,
                  GL_STREAM_DRAW);
    for (int32_t first = 0, end; first < canvas->list.count; first = end)
        draw_run(canvas, first, end = canvas_run_end(canvas, first));
}

/* OpenGL's rows go from the bottom up. */
static void read_pixels(Pixels *into) {
    for (int row = 0; row < into->height; row++)
        gl.ReadPixels(0, into->height - 1 - row, into->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                      into->first + (size_t)row * into->stride);
}

static void present(void) { SDL_GL_SwapWindow(window); }

const Renderer gl_renderer = {"opengl",     SDL_WINDOW_OPENGL, start, stop,        measure,
                              make_texture, fill_texture,      draw,  read_pixels, present};
