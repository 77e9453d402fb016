//go:build !purego

// This follows the decoder in Go step by step. It gains by keeping the range in registers, and by fetching
// the probabilities of both children of a node before its bit is known.

#include "go_asm.h"
#include "textflag.h"

#define D     R8
#define WIDTH R9
#define CODE  BX
#define IN    SI
#define OUT   DI
#define N     R11
#define STATE R12
#define TREE  R13
#define NODE  R14
#define ODDS  DX  // the probability of the next bit
#define ZERO  AX  // all ones after a 0

// Every macro may change these.
#define T R10
#define U R15

#define MODEL(field)  (decoder_model+field)(D)
#define RANGE(field)  (decoder_rangeDecoder+field)(D)
#define RECENT(i)     (decoder_recent+4*i)(D)

#define WIDEN \
	CMPL WIDTH, $const_narrowest \
	JCC  5(PC)                   \
	SHLL $8, WIDTH               \
	SHLL $8, CODE                \
	MOVB (IN), CODE              \
	INCQ IN

// BRANCH goes to one for a 1, where ONE must follow. For a 0 it goes on. at may use neither T nor U.
#define BRANCH(at, one) \
	MOVWLZX at, ODDS                       \
	MOVL    WIDTH, T                       \
	SHRL    $const_probabilityBits, T      \
	IMULL   ODDS, T                        \
	CMPL    CODE, T                        \
	JCC     one                            \
	MOVL    T, WIDTH                       \
	MOVL    $(2*const_evenOdds), U         \
	SUBL    ODDS, U                        \
	SHRL    $const_learningShift, U        \
	ADDL    U, ODDS                        \
	MOVW    ODDS, at                       \
	WIDEN

#define ONE(at) \
	SUBL T, WIDTH                \
	SUBL T, CODE                 \
	MOVL ODDS, U                 \
	SHRL $const_learningShift, U \
	SUBL U, ODDS                 \
	MOVW ODDS, at                \
	WIDEN

// SPLIT decodes a bit without a branch. It sets ZERO, and the carry for a 0.
#define SPLIT \
	MOVL    WIDTH, ZERO                   \
	SHRL    $const_probabilityBits, WIDTH \
	IMULL   ODDS, WIDTH                   \
	MOVL    CODE, T                       \
	SUBL    WIDTH, ZERO                   \
	SUBL    WIDTH, CODE                   \
	CMOVLCC ZERO, WIDTH                   \
	CMOVLCS T, CODE                       \
	SBBL    ZERO, ZERO

// DESCEND follows SPLIT. It stores what the probability has learnt, and moves NODE to its child.
#define DESCEND(at) \
	LEAL 1(ZERO)(NODE*2), T          \
	ANDL $-const_surestZero, ZERO    \
	ADDL ODDS, ZERO                  \
	SARL $const_learningShift, ZERO  \
	SUBL ZERO, ODDS                  \
	MOVW ODDS, at                    \
	MOVL T, NODE                     \
	WIDEN

// A tree is ROOT, a FORK for each bit but the last, and LEAF. NODE is then its number, with a 1 in front.
#define ROOT MOVL $1, NODE; MOVWLZX 2(TREE), ODDS

#define FORK \
	MOVWLZX (TREE)(NODE*4), U  \
	MOVWLZX 2(TREE)(NODE*4), CX \
	SPLIT                      \
	CMOVLCC CX, U              \
	DESCEND((TREE)(NODE*2))    \
	MOVL    U, ODDS

#define LEAF SPLIT; DESCEND((TREE)(NODE*2))

// LIKE decodes bit i of a literal that has so far been like the byte in CX, which has a 1 in front.
// The node is taken from that byte, so that it does not wait for the bit before.
#define LIKE(i) \
	MOVL    CX, NODE               \
	SHRL    $(8-i), NODE           \
	MOVL    CX, U                  \
	SHLL    $(i+1), U              \
	ANDL    $0x100, U              \
	ADDL    NODE, U                \
	MOVWLZX 0x200(TREE)(U*2), ODDS \
	SPLIT                          \
	DESCEND(0x200(TREE)(U*2))

// IF_UNLIKE leaves for the plain tree if bit i was not the expected one.
#define IF_UNLIKE(i, plain) \
	MOVWLZX (TREE)(NODE*2), ODDS \
	MOVL    CX, T                \
	SHRL    $(7-i), T            \
	CMPL    T, NODE              \
	JNE     plain

#define THEN(afterLiteral, otherwise) \
	CMPL    STATE, $const_firstAfterMatch \
	MOVL    $afterLiteral, STATE          \
	MOVL    $otherwise, T                 \
	CMOVLCC T, STATE

// POSITION leaves the position's state in NODE, and that of the pair of states in CX.
#define POSITION \
	MOVQ decoder_positionMask(D), NODE  \
	ANDL N, NODE                        \
	IMUL3L $const_positionStates, STATE, CX \
	ADDL NODE, CX

// func decodeFast(d *decoder, out []byte, n int) (next, length int)
TEXT ·decodeFast(SB), NOSPLIT, $24-56
	MOVQ    d+0(FP), D
	MOVQ    out_base+8(FP), OUT
	MOVQ    out_len+16(FP), T
	SUBQ    $const_outMargin, T
	MOVQ    T, outStop-8(SP)
	MOVQ    n+32(FP), N
	MOVQ    RANGE(rangeDecoder_in), IN
	MOVQ    RANGE(rangeDecoder_in+8), T
	LEAQ    -const_inMargin(IN)(T*1), T
	MOVQ    T, inStop-16(SP)
	ADDQ    RANGE(rangeDecoder_next), IN
	MOVL    RANGE(rangeDecoder_width), WIDTH
	MOVL    RANGE(rangeDecoder_code), CODE
	MOVBLZX decoder_state(D), STATE

operation:
	CMPQ N, outStop-8(SP)
	JGE  noRoom
	CMPQ IN, inStop-16(SP)
	JCC  noRoom
	POSITION
	BRANCH(MODEL(model_isMatch)(CX*2), match)

	MOVQ    decoder_literalMask(D), TREE
	ANDL    N, TREE
	SHLL    $8, TREE
	MOVBLZX -1(OUT)(N*1), T
	ORL     T, TREE
	MOVL    $8, CX
	SUBQ    decoder_contextBits(D), CX
	SHRL    CX, TREE
	IMUL3L  $0x600, TREE, TREE
	ADDQ    decoder_literals(D), TREE
	CMPL    STATE, $const_firstAfterMatch
	JCC     likeByte
	ROOT
	FORK

bit1:
	FORK

bit2:
	FORK

bit3:
	FORK

bit4:
	FORK

bit5:
	FORK

bit6:
	FORK

bit7:
	LEAF

literal:
	MOVB    NODE, (OUT)(N*1)
	INCQ    N
	LEAQ    ·afterLiteral(SB), T
	MOVBLZX (T)(STATE*1), STATE
	JMP     operation

likeByte:
	MOVL    RECENT(0), T
	MOVQ    N, CX
	SUBQ    T, CX
	MOVBLZX -1(OUT)(CX*1), CX
	ORL     $0x100, CX
	LIKE(0)
	IF_UNLIKE(0, bit1)
	LIKE(1)
	IF_UNLIKE(1, bit2)
	LIKE(2)
	IF_UNLIKE(2, bit3)
	LIKE(3)
	IF_UNLIKE(3, bit4)
	LIKE(4)
	IF_UNLIKE(4, bit5)
	LIKE(5)
	IF_UNLIKE(5, bit6)
	LIKE(6)
	IF_UNLIKE(6, bit7)
	LIKE(7)
	JMP     literal

match:
	ONE(MODEL(model_isMatch)(CX*2))
	BRANCH(MODEL(model_isRepeat)(STATE*2), repeat)
	THEN(const_afterMatch, const_twoMatches)
	LEAQ MODEL(model_matchLengths), TREE
	JMP  length

repeat:
	ONE(MODEL(model_isRepeat)(STATE*2))
	BRANCH(MODEL(model_isOlder)(STATE*2), older)
	BRANCH(MODEL(model_isLongRepeat)(CX*2), longRepeat)
	THEN(const_afterOneByte, const_otherTwo)
	MOVL $1, CX
	JMP  copy

longRepeat:
	ONE(MODEL(model_isLongRepeat)(CX*2))
	JMP repeatLength

	// CX takes the distance that comes first now.
older:
	ONE(MODEL(model_isOlder)(STATE*2))
	BRANCH(MODEL(model_isThird)(STATE*2), third)
	MOVL RECENT(1), CX
	JMP  shiftOne

third:
	ONE(MODEL(model_isThird)(STATE*2))
	BRANCH(MODEL(model_isFourth)(STATE*2), fourth)
	MOVL RECENT(2), CX
	JMP  shiftTwo

fourth:
	ONE(MODEL(model_isFourth)(STATE*2))
	MOVL RECENT(3), CX
	MOVL RECENT(2), T
	MOVL T, RECENT(3)

shiftTwo:
	MOVL RECENT(1), T
	MOVL T, RECENT(2)

shiftOne:
	MOVL RECENT(0), T
	MOVL T, RECENT(1)
	MOVL CX, RECENT(0)

repeatLength:
	THEN(const_afterRepeat, const_otherTwo)
	LEAQ MODEL(model_repeatLengths), TREE

	// count is at first what to add to the tree's last node.
length:
	SHLL $4, NODE
	BRANCH(lengthModel_isLonger(TREE), longer)
	LEAQ lengthModel_short(TREE)(NODE*1), TREE
	MOVL $(const_shortestMatch-8), count-24(SP)
	ROOT
	JMP  threeBits

longer:
	ONE(lengthModel_isLonger(TREE))
	BRANCH(lengthModel_isLongest(TREE), longest)
	LEAQ lengthModel_medium(TREE)(NODE*1), TREE
	MOVL $(const_shortestMatch+8-8), count-24(SP)
	ROOT
	JMP  threeBits

longest:
	ONE(lengthModel_isLongest(TREE))
	ADDQ $lengthModel_long, TREE
	MOVL $(const_shortestMatch+16-256), count-24(SP)
	ROOT
	FORK
	FORK
	FORK
	FORK
	FORK

threeBits:
	FORK
	FORK
	LEAF
	MOVL count-24(SP), CX
	ADDL NODE, CX
	MOVL $(1<<const_afterMatch|1<<const_twoMatches), T
	BTL  STATE, T
	JCC  copy

	// A new distance, which ends up in NODE.
	MOVL    CX, count-24(SP)
	SUBL    $const_shortestMatch, CX
	MOVL    $3, T
	CMPL    CX, T
	CMOVLHI T, CX
	SHLL    $7, CX
	LEAQ    MODEL(model_slots)(CX*1), TREE
	ROOT
	FORK
	FORK
	FORK
	FORK
	FORK
	LEAF
	SUBL    $64, NODE
	CMPL    NODE, $4
	JCS     distance
	MOVL    NODE, CX
	SHRL    $1, CX
	DECL    CX
	MOVL    NODE, U
	ANDL    $1, U
	ORL     $2, U
	CMPL    NODE, $const_firstLongSlot
	JCS     shortDistance
	SUBL    $const_alignBits, CX

evenBit:
	SHRL    $1, WIDTH
	ADDL    U, U
	MOVL    CODE, T
	SUBL    WIDTH, CODE
	CMOVLCS T, CODE
	SBBL    $-1, U
	WIDEN
	DECL    CX
	JNE     evenBit

	SHLL $const_alignBits, U
	MOVL U, high-20(SP)
	LEAQ MODEL(model_align), TREE
	ROOT
	FORK
	FORK
	FORK
	LEAF
	LEAL -64(NODE*4), CX
	MOVQ $0xF7B3D591E6A2C480, NODE // each four bits in reverse
	SHRQ CX, NODE
	ANDL $15, NODE
	ADDL high-20(SP), NODE
	JMP  distance

	// U is the worth of the next bit, and CX that of the first which is not in the tree.
shortDistance:
	SHLL CX, U
	MOVL U, high-20(SP)
	SUBL NODE, U
	LEAQ MODEL(model_shortDistances)(U*2), TREE
	MOVL $1, U
	MOVL $1, NODE
	MOVL $1, T
	SHLL CX, T
	MOVL T, CX

lowBit:
	MOVWLZX (TREE)(NODE*2), ODDS
	SPLIT
	MOVL    ZERO, T
	NOTL    T
	ANDL    U, T
	ADDL    T, high-20(SP)
	DESCEND((TREE)(NODE*2))
	ADDL    U, U
	CMPL    U, CX
	JCS     lowBit
	MOVL    high-20(SP), NODE

distance:
	MOVL RECENT(2), T
	MOVL T, RECENT(3)
	MOVL RECENT(1), T
	MOVL T, RECENT(2)
	MOVL RECENT(0), T
	MOVL T, RECENT(1)
	MOVL NODE, RECENT(0)
	MOVL count-24(SP), CX

	// CX bytes go from T to U, up to TREE. NODE is the distance, less one.
copy:
	MOVL RECENT(0), NODE
	CMPQ NODE, N
	JCC  done
	LEAQ (OUT)(N*1), U
	LEAQ -1(U), T
	SUBQ NODE, T
	ADDQ CX, N
	LEAQ (OUT)(N*1), TREE
	CMPL NODE, $(const_block-1)
	JCC  blocks
	DECL CX
	CMPL CX, NODE
	JHI  bytes

blocks:
	MOVOU (T), X0
	MOVOU X0, (U)
	ADDQ  $const_block, T
	ADDQ  $const_block, U
	CMPQ  U, TREE
	JCS   blocks
	JMP   operation

bytes:
	MOVBLZX (T), CX
	MOVB    CX, (U)
	INCQ    T
	INCQ    U
	CMPQ    U, TREE
	JCS     bytes
	JMP     operation

noRoom:
	XORL CX, CX

done:
	SUBQ RANGE(rangeDecoder_in), IN
	MOVQ IN, RANGE(rangeDecoder_next)
	MOVL WIDTH, RANGE(rangeDecoder_width)
	MOVL CODE, RANGE(rangeDecoder_code)
	MOVB STATE, decoder_state(D)
	MOVQ N, next+40(FP)
	MOVQ CX, length+48(FP)
	RET
