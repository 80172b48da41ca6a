#include "script/closures.h"
#include "base/hash.h"
#include "script/internals.h"
#include <string.h>

/* LuaJIT tells variables apart by their function's address, with their slot over its top byte. */
enum { SLOT_SHIFT = 24, SLOT_MASK = 0xff };

static uint32_t variable_tag(const GCproto *code, uint32_t slot) {
    return (uint32_t)(uintptr_t)proto_bc(code) ^ slot << SLOT_SHIFT;
}

static GCfunc *function_argument(lua_State *lua, int position) {
    luaL_argcheck(lua, lua_isfunction(lua, position) && !lua_iscfunction(lua, position), position,
                  "Lua function expected");
    return funcV(lua->base + position - 1);
}

static GCupval *upvalue_of(const GCfunc *function, uint32_t index) {
    return &gcref(function->l.uvptr[index])->uv;
}

/* A function and then the number of one of its upvalues. */
static GCupval *upvalue_arguments(lua_State *lua, int position) {
    GCfunc *function = function_argument(lua, position);
    uint32_t index = (uint32_t)luaL_checkinteger(lua, position + 1) - 1;
    luaL_argcheck(lua, index < function->l.nupvalues, position + 1, "no such upvalue");
    return upvalue_of(function, index);
}

static GCfunc *push_closure(lua_State *lua, GCproto *code, const GCfunc *globals_from) {
    lua_pushnil(lua);
    GCfunc *function = lj_func_newL_empty(lua, code, tabref(globals_from->l.env));
    setfuncV(lua, lua->top - 1, function);
    return function;
}

static void copy_kind(GCupval *to, const GCupval *from) {
    to->dhash = from->dhash, to->immutable = from->immutable;
}

/* code(f) gives a value that is the same for all closures of one piece of source, or nil for C's.
 */
static int code_of(lua_State *lua) {
    if (!lua_isfunction(lua, 1) || lua_iscfunction(lua, 1)) return 0;
    lua_pushnumber(lua, code_key(funcV(lua->base)));
    return 1;
}

/* inner(f) lists a closure, with unset upvalues, of each function written directly inside f. */
static int list_inner(lua_State *lua) {
    GCfunc *outer = function_argument(lua, 1);
    GCproto *outer_code = funcproto(outer);
    lua_newtable(lua);
    int count = 0;
    for (MSize constant = 0; constant < outer_code->sizekgc; constant++) {
        GCobj *object = proto_kgc(outer_code, ~(ptrdiff_t)constant);
        if (object->gch.gct != (uint8_t)~LJ_TPROTO) continue;
        GCproto *code = gco2pt(object);
        /* These count closures, and the JIT specialises less once there are several. */
        uint8_t flags = code->flags;
        GCfunc *inner = push_closure(lua, code, outer);
        code->flags = flags;
        for (uint32_t index = 0; index < code->sizeuv; index++) {
            uint32_t source = proto_uv(code)[index];
            if (source & PROTO_UV_LOCAL)
                upvalue_of(inner, index)->dhash = variable_tag(outer_code, source & SLOT_MASK);
            else
                copy_kind(upvalue_of(inner, index), upvalue_of(outer, source));
        }
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

/* blank(f) gives a new closure of f's code, with upvalues of its own that are nil. */
static int make_blank(lua_State *lua) {
    GCfunc *model = function_argument(lua, 1), *made = push_closure(lua, funcproto(model), model);
    for (uint32_t index = 0; index < made->l.nupvalues; index++)
        copy_kind(upvalue_of(made, index), upvalue_of(model, index));
    lj_gc_check(lua);
    return 1;
}

/* adopt(f, n, g, m) has the JIT take g's upvalue for the variable that f's is. Do it before f is
 * given that upvalue, or compiled code may assume that two uses of it cannot be the same. */
static int adopt(lua_State *lua) {
    upvalue_arguments(lua, 3)->dhash = upvalue_arguments(lua, 1)->dhash;
    return 0;
}

/* is_constant(f, n): whether nothing assigns to the upvalue after its declaration. */
static int is_constant(lua_State *lua) {
    lua_pushboolean(lua, upvalue_arguments(lua, 1)->immutable);
    return 1;
}

/* slot_in(f, n, g) gives the upvalue's slot if it is one of g's own locals. */
static int slot_in(lua_State *lua) {
    uint32_t tag = upvalue_arguments(lua, 1)->dhash;
    uint32_t difference = tag ^ variable_tag(funcproto(function_argument(lua, 3)), 0);
    if (difference << (32 - SLOT_SHIFT)) return 0;
    lua_pushinteger(lua, difference >> SLOT_SHIFT);
    return 1;
}

/* span(f) gives where "(parameters) body end" starts and ends, as bytes before the source's end. */
static int span(lua_State *lua) {
    GCproto *code = funcproto(function_argument(lua, 1));
    lua_pushinteger(lua, code->span_start);
    lua_pushinteger(lua, code->span_end);
    return 2;
}

/* makes_calls(f): whether its own code calls anything. */
static int makes_calls(lua_State *lua) {
    GCproto *code = funcproto(function_argument(lua, 1));
    bool has_call = false;
    for (const BCIns *at = proto_bc(code), *end = at + code->sizebc; at < end; at++)
        has_call = has_call || (bc_op(*at) >= BC_CALLM && bc_op(*at) <= BC_CALLT);
    lua_pushboolean(lua, has_call);
    return 1;
}

/* Running code rewrites its loops, jumps and returns. */
static bool is_rewritten(BCOp op) {
    return op == BC_ITERC || op == BC_ITERN || op == BC_ISNEXT || op >= BC_RETM;
}

/* As scripts/history/likeness.lua has them. */
static void add_mark(luaL_Buffer *marks, const void *bytes, size_t size, bool is_text) {
    uint32_t mark = (uint32_t)hash_bytes(bytes, size, 0) * 2 + is_text;
    luaL_addlstring(marks, (const char *)&mark, sizeof mark);
}

/* marks(f) gives four bytes for its instructions and each constant. Lines and comments leave none.
 */
static int list_marks(lua_State *lua) {
    GCproto *code = funcproto(function_argument(lua, 1));
    luaL_Buffer marks;
    luaL_buffinit(lua, &marks);
    uint64_t instructions = 0;
    for (const BCIns *at = proto_bc(code), *end = at + code->sizebc; at < end; at++)
        if (!is_rewritten(bc_op(*at))) instructions = hash_bytes(at, sizeof *at, instructions);
    add_mark(&marks, &instructions, sizeof instructions, false);
    for (MSize constant = 0; constant < code->sizekgc; constant++) {
        GCobj *object = proto_kgc(code, ~(ptrdiff_t)constant);
        if (object->gch.gct == (uint8_t)~LJ_TSTR)
            add_mark(&marks, strdata(gco2str(object)), gco2str(object)->len, true);
    }
    for (MSize constant = 0; constant < code->sizekn; constant++) {
        double number = numberVnum(proto_knumtv(code, constant));
        add_mark(&marks, &number, sizeof number, false);
    }
    for (uint32_t index = 0; index < code->sizeuv; index++)
        add_mark(&marks, lj_debug_uvname(code, index), strlen(lj_debug_uvname(code, index)), true);
    luaL_pushresult(&marks);
    return 1;
}

static const TValue *frame_argument(lua_State *lua) {
    int size;
    const TValue *frame = lj_debug_frame(lua, (int)luaL_checkinteger(lua, 1), &size);
    luaL_argcheck(lua, frame, 1, "no such level");
    return frame;
}

/* capture(level, n, f) makes f's first upvalue the nth local of a file that is ending. */
static int capture(lua_State *lua) {
    const TValue *frame = frame_argument(lua);
    uint32_t number = (uint32_t)luaL_checkinteger(lua, 2);
    TValue *slot = (TValue *)frame + number;
    GCfunc *holder = function_argument(lua, 3);
    bool is_used = false;
    for (GCobj *open = gcref(lua->openupval); open; open = gcnext(open))
        is_used = is_used || uvval(gco2uv(open)) == slot;
    GCupval *variable = lj_func_capture(lua, slot);
    if (!is_used) {
        variable->immutable = true;
        variable->dhash = variable_tag(funcproto(frame_func(frame)), number - 1);
    }
    setgcref(holder->l.uvptr[0], obj2gco(variable));
    lj_gc_objbarrier(lua, holder, variable);
    return 0;
}

static bool is_asking_type(GCproto *code, const BCIns *call) {
    const char *callee = NULL;
    return (bc_op(*call) == BC_CALL || bc_op(*call) == BC_CALLT) &&
           lj_debug_slotname(code, call, bc_a(*call), &callee) && strcmp(callee, "type") == 0;
}

/* As in `local os, io = os, io`, where the locals begin only after the last value. */
static bool is_copied_to_namesake(GCproto *code, const BCIns *read) {
    const char *global = strdata(gco2str(proto_kgc(code, ~(ptrdiff_t)bc_d(*read)))), *name = NULL;
    for (const BCIns *at = read + 1; at < proto_bc(code) + code->sizebc; at++) {
        const char *kind = lj_debug_slotname(code, at, bc_a(*read), &name);
        if (!kind || strcmp(kind, "global") != 0)
            return kind && strcmp(kind, "local") == 0 && strcmp(name, global) == 0;
    }
    return false;
}

static const char *use_of(GCproto *code, const BCIns *next) {
    BCOp op = bc_op(*next);
    if (bc_op(next[-1]) != BC_GGET) return "field";
    bool is_test = (op >= BC_ISEQS && op <= BC_ISF) || op == BC_NOT || is_asking_type(code, next);
    return is_test ? "test" : is_copied_to_namesake(code, next - 1) ? "copy" : "use";
}

/* global_use(level) says, for the globals' `__index` at that level, what its caller does with the
 * answer: "test", "copy" or "use"; or "field" if it indexed the table itself. */
static int global_use(lua_State *lua) {
    const TValue *frame = frame_argument(lua);
    if (!frame_iscont(frame) || frame_iscont_fficb(frame)) return 0;
    GCfunc *caller = frame_func(frame_prevd(frame));
    if (!isluafunc(caller)) return 0;
    lua_pushstring(lua, use_of(funcproto(caller), frame_contpc(frame)));
    return 1;
}

void closures_push(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {{"code", code_of},
                                         {"inner", list_inner},
                                         {"blank", make_blank},
                                         {"adopt", adopt},
                                         {"slot_in", slot_in},
                                         {"is_constant", is_constant},
                                         {"span", span},
                                         {"marks", list_marks},
                                         {"capture", capture},
                                         {"global_use", global_use},
                                         {"makes_calls", makes_calls},
                                         {NULL, NULL}};
    luaL_newlib(lua, FUNCTIONS);
}
