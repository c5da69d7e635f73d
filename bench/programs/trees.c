// Builds, copies and frees trees whose nodes have padding and a label.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Node {
  char depth;
  char* label;
  struct Node* children[2];
};

static struct Node* Build(int depth) {
  if (depth == 0) return NULL;
  struct Node* node = malloc(sizeof *node);
  node->depth = (char)depth;
  node->label = strdup(&"a label of some length"[depth]);
  for (int i = 0; i < 2; ++i) node->children[i] = Build(depth - 1);
  return node;
}

static struct Node* Copy(const struct Node* node) {
  if (!node) return NULL;
  struct Node* copy = malloc(sizeof *copy);
  *copy = *node;
  copy->label = strdup(node->label);
  for (int i = 0; i < 2; ++i) copy->children[i] = Copy(node->children[i]);
  return copy;
}

static size_t SumAndFree(struct Node* node) {
  if (!node) return 0;
  size_t sum = node->depth + strlen(node->label);
  for (int i = 0; i < 2; ++i) sum += SumAndFree(node->children[i]);
  free(node->label);
  free(node);
  return sum;
}

int main(void) {
  size_t sum = 0;
  for (int round = 0; round < 500; ++round) {
    struct Node* tree = Build(8 + round % 5);
    sum += SumAndFree(Copy(tree));
    sum += SumAndFree(tree);
  }
  printf("%zu\n", sum);
  return 0;
}
