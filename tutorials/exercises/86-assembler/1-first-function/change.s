        .text
        .globl  change
change: movl    $0, %eax
        ret
