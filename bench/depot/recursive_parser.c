// A correct recursive-descent parser for a small language, as a fuzz target. It
// allocates at every level, and its rules nest in so many ways that fuzzing
// keeps making new stacks. Any input parses: a stray byte is a leaf.

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// Each rule keeps a frame of its own.
#define RULE static __attribute__((noinline)) Node*

enum { kMaxDepth = 100 };

typedef struct Node {
  struct Node* child;
  struct Node* sibling;
  int kind;
  int note;  // Never set or tested, only copied, which makes origin chains.
} Node;

typedef struct {
  const uint8_t* next;
  const uint8_t* end;
  int depth;
} Parser;

RULE Expression(Parser* parser);
RULE Statement(Parser* parser);
RULE Type(Parser* parser);

// Bytes from 128 up spell the tokens again, so that random input nests too.
static int Token(uint8_t byte) {
  static const char kTokens[] = "([{<)]}>:=*#-+?nfielvr";
  return byte < 128 ? byte : kTokens[byte % (sizeof(kTokens) - 1)];
}

static int Accept(Parser* parser, char token) {
  if (parser->next == parser->end || Token(*parser->next) != token) return 0;
  ++parser->next;
  return 1;
}

RULE NewNode(int kind) {
  Node* node = malloc(sizeof(Node));
  if (node == NULL) abort();
  node->child = node->sibling = NULL;
  node->kind = kind;
  return node;
}

static Node* Adopt(Node* parent, Node* child) {
  child->sibling = parent->child;
  parent->child = child;
  parent->note = child->note;
  return parent;
}

RULE Leaf(Parser* parser) {
  return NewNode(parser->next == parser->end ? 0 : *parser->next++);
}

// Every cycle of rules passes through here.
static Node* Nested(Parser* parser, Node* (*rule)(Parser*)) {
  if (parser->depth == kMaxDepth) return Leaf(parser);
  ++parser->depth;
  Node* node = rule(parser);
  --parser->depth;
  return node;
}

RULE List(Parser* parser, Node* (*rule)(Parser*), char close) {
  Node* node = NewNode(close);
  while (parser->next != parser->end && !Accept(parser, close)) {
    Adopt(node, Nested(parser, rule));
  }
  return node;
}

RULE Wrap(Parser* parser, Node* (*rule)(Parser*), char kind) {
  Node* node = NewNode(kind);
  return Adopt(node, Nested(parser, rule));
}

RULE Field(Parser* parser) {
  Node* node = Leaf(parser);
  if (Accept(parser, ':')) Adopt(node, Type(parser));
  if (Accept(parser, '=')) Adopt(node, Expression(parser));
  return node;
}

RULE Type(Parser* parser) {
  if (Accept(parser, '*')) return Wrap(parser, Type, '*');
  if (Accept(parser, '#')) return Wrap(parser, Expression, '#');
  if (Accept(parser, '<')) return List(parser, Type, '>');
  if (Accept(parser, '{')) return List(parser, Field, '}');
  return Leaf(parser);
}

RULE Function(Parser* parser) {
  Node* node = NewNode('f');
  if (Accept(parser, '(')) Adopt(node, List(parser, Field, ')'));
  if (Accept(parser, ':')) Adopt(node, Nested(parser, Type));
  return Adopt(node, Nested(parser, Statement));
}

RULE Primary(Parser* parser) {
  if (Accept(parser, '(')) return List(parser, Expression, ')');
  if (Accept(parser, '[')) return List(parser, Expression, ']');
  if (Accept(parser, '{')) return List(parser, Field, '}');
  if (Accept(parser, '-')) return Wrap(parser, Primary, '-');
  if (Accept(parser, 'n')) return Wrap(parser, Type, 'n');
  if (Accept(parser, 'f')) return Function(parser);
  return Leaf(parser);
}

RULE Postfix(Parser* parser) {
  Node* node = Primary(parser);
  if (Accept(parser, '(')) Adopt(node, List(parser, Expression, ')'));
  if (Accept(parser, '<')) Adopt(node, List(parser, Type, '>'));
  return node;
}

RULE Product(Parser* parser) {
  Node* node = Postfix(parser);
  while (Accept(parser, '*')) Adopt(node, Postfix(parser));
  return node;
}

RULE Expression(Parser* parser) {
  Node* node = Product(parser);
  while (Accept(parser, '+')) Adopt(node, Product(parser));
  if (Accept(parser, '?')) Adopt(node, Wrap(parser, Expression, '?'));
  return node;
}

RULE Conditional(Parser* parser) {
  Node* node = Wrap(parser, Expression, 'i');
  Adopt(node, Nested(parser, Statement));
  if (Accept(parser, 'e')) Adopt(node, Nested(parser, Statement));
  return node;
}

RULE Statement(Parser* parser) {
  if (Accept(parser, '{')) return List(parser, Statement, '}');
  if (Accept(parser, 'i')) return Conditional(parser);
  if (Accept(parser, 'l')) return Wrap(parser, Statement, 'l');
  if (Accept(parser, 'v')) return Wrap(parser, Field, 'v');
  if (Accept(parser, 'r')) return Wrap(parser, Expression, 'r');
  return Expression(parser);
}

static void FreeTree(Node* node) {
  while (node != NULL) {
    Node* sibling = node->sibling;
    FreeTree(node->child);
    free(node);
    node = sibling;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  Parser parser = {data, data + size, 0};
  FreeTree(List(&parser, Statement, '\0'));
  return 0;
}
